import type { Json, JsonObject } from "../../room/api.ts";
import { Source } from "../../room/outbox/source.ts";
import type { Key } from "../../room/state/json.ts";
import { LONGEST_NUMBER } from "../../room/state/limits.ts";
import type { Mask } from "../../room/state/mask.ts";
import { type DeltaEncoder, type Edit, group } from "../../room/wire/delta-encoder.ts";
import type { Change, Sample } from "../../room/wire/messages.ts";
import { MERGE } from "../../room/wire/patch-tags.ts";
import type { Place } from "../../room/wire/place.ts";
import { type Branch, Layout, type Numbers } from "./layout.ts";
import { Version } from "./version.ts";

/** Making a layout and leaving it cost about a send. After one that failed or soon ended, this many go without. */
const PATIENCE = 20;

const asTree = (numbers: Numbers) => numbers as unknown as JsonObject;
const asNumbers = (tree: Json | undefined) => tree as Numbers;

/**
 * The shared state on a referee. While only numbers change in it, its versions are lists of those, and a tree is made
 * only if somebody reads one. It sends what a plain `Source` would, whose three trees then stand for such lists.
 */
export class FlatSource extends Source {
  #version: Version | undefined;
  /** Since it last became flat, or since it is due to. */
  #sends = 0;

  /** The latest, while it is flat. */
  get version(): Version | undefined {
    return this.#version;
  }

  override get tree(): JsonObject {
    return this.#version?.tree ?? this.latest;
  }

  /** False, with nothing done, unless the patch only changes numbers of a flat state that may grow by `spareBytes`. */
  merge(patch: unknown, time: number, local: number, spareBytes: number): boolean {
    const last = this.#version;
    const numbers = last && last.layout.size * LONGEST_NUMBER <= spareBytes && last.layout.merge(last.numbers, patch);
    if (!numbers) return false;
    if (numbers === last.numbers) return true;
    this.#version = last.next(numbers);
    super.set(asTree(numbers), time, local, undefined, last.layout.hasMoved(last.numbers, numbers));
    return true;
  }

  override set(tree: JsonObject, time: number, local: number, snap?: Mask): void {
    this.#unflatten();
    super.set(tree, time, local, snap);
  }

  override resend(time: number): void {
    this.#unflatten();
    super.resend(time);
  }

  override mark(): () => void {
    const marked = this.#version;
    const restore = super.mark();
    return () => {
      if (this.#version?.layout !== marked?.layout) this.#unflatten();
      restore();
      if (this.#version) this.#version = marked;
      else if (marked) this.latest = marked.tree;
    };
  }

  override take(local: number, ready: boolean, exact: boolean): (Sample & Change) | undefined {
    const sample = super.take(local, ready, exact);
    if (!sample) return undefined;
    this.#sends++;
    if (this.#version) return flatSample(sample, this.#version.layout);
    if (this.#sends > 0 && sample.before && this.rounds) this.#flatten(sample.before, sample.tree);
    return sample;
  }

  protected override round(value: JsonObject, taken: JsonObject, sent: Json | undefined, here: Place): JsonObject {
    if (!this.#version) return super.round(value, taken, sent, here);
    const rounded = asNumbers(value).slice();
    this.#roundIn(this.#version.layout.root, rounded, here);
    const equals = (other: Json | undefined) => asNumbers(other).every((number, index) => number === rounded[index]);
    if (equals(value)) return value;
    return value === taken && equals(sent) ? (sent as JsonObject) : asTree(rounded);
  }

  #roundIn({ entries }: Branch, numbers: number[], here: Place): void {
    for (const { key, index, isInterpolated, branch } of entries) {
      if (branch) this.#roundIn(branch, numbers, here.at(key));
      else if (isInterpolated) {
        const taken = asNumbers(this.taken)[index] as number;
        const sent = asNumbers(this.sent)[index] as number;
        numbers[index] = this.roundField(numbers[index] as number, taken, sent, here.at(key));
      }
    }
  }

  #flatten(before: JsonObject, sent: JsonObject): void {
    const tree = this.latest;
    const layout = Layout.of(tree, [before, sent]);
    this.#sends = layout?.size ? 0 : -PATIENCE;
    if (!layout?.size) return;
    this.#version = new Version(layout, layout.numbersOf(tree));
    this.latest = this.taken = asTree(this.#version.numbers);
    this.sent = sent === tree ? this.taken : asTree(layout.numbersOf(sent));
  }

  #unflatten(): void {
    if (!this.#version) return;
    const { layout, tree } = this.#version;
    this.#version = undefined;
    this.#sends = this.#sends < PATIENCE ? -PATIENCE : 0;
    this.latest = tree;
    this.taken = layout.treeOf(asNumbers(this.taken), tree);
    this.sent = layout.treeOf(asNumbers(this.sent), this.taken);
  }
}

function flatSample(sample: Sample & Change, layout: Layout): Sample & Change {
  const { time, ready, rest, snap, encoder } = sample;
  const [before, after] = [asNumbers(sample.before), asNumbers(sample.tree)];
  const sent = new Version(layout, after);
  return {
    time,
    ready,
    rest,
    snap,
    encoder,
    compare: (root) => diff(encoder, layout.root, before, after, root, 0),
    get before() {
      return layout.treeOf(before);
    },
    get tree() {
      return sent.tree;
    },
  };
}

function diff(
  encoder: DeltaEncoder,
  { entries }: Branch,
  before: Numbers,
  after: Numbers,
  here: Place,
  units: number,
): Edit | undefined {
  const edits: [Key, Edit][] = [];
  for (const { key, index, branch } of entries) {
    if (!branch && before[index] === after[index]) continue;
    const edit = branch
      ? diff(encoder, branch, before, after, here.at(key), units + key.length)
      : encoder.diff(before[index], after[index] as number, here.at(key), units + key.length);
    if (edit) edits.push([key, edit]);
  }
  return group(MERGE, edits);
}
