import { Budget } from "../link/budget.ts";
import type { Link } from "../link/link.ts";
import { EMPTY } from "../state/json.ts";
import { checkName, checkSize, EFFECT_BYTES, jsonSize, KB } from "../state/limits.ts";
import { copyOf } from "../state/merge.ts";
import { FRAME_MS, type Named, type Write } from "../wire/messages.ts";
import { Actions } from "./actions.ts";
import type { Duty } from "./duty.ts";
import { Journal } from "./journal.ts";
import { Source } from "./source.ts";
import { Things } from "./things.ts";

/** Enough for the largest effect in every frame. */
const EFFECT_BYTES_A_SECOND = 48 * KB;
/** Less than the hub's, since a link delivers in bunches. No more than this waits to be sent, either. */
const EFFECT_BURST_BYTES = 64 * KB;
const CONGESTED_RETRY_MS = 10;

/** Everything that this page has yet to send, and when it goes. */
export class Outbox {
  readonly journal = new Journal();
  readonly actions = new Actions(this.journal);
  readonly things = new Things(this.journal);
  player = new Source(EMPTY, true);
  duty: Duty | undefined;
  match = 0;
  epoch = 0;
  /** My starting values for this match are in. */
  ready = false;
  /** They are not, and a match runs: all but actions waits. */
  held = false;
  active = false;
  beat = false;
  readonly #link: Link;
  #effects: Named[] = [];
  #effectBytes = 0;
  readonly #effectBudget = new Budget(EFFECT_BYTES_A_SECOND, EFFECT_BURST_BYTES);
  #warned = false;
  #nextTick = 0;
  #timer: number | undefined;
  #timerAt = Infinity;
  #soon = false;

  constructor(link: Link) {
    this.#link = link;
  }

  /** What is written from here on can be taken back, until the journal is closed. */
  openJournal(): void {
    this.journal.open();
    this.journal.onUndo(this.player.mark());
    if (this.duty) this.journal.onUndo(this.duty.mark());
  }

  addEffect(name: string, input: unknown): void {
    const effect = { name: checkName("An effect's name", name), data: copyOf(input, "data") };
    const bytes = checkSize("An effect's data", jsonSize(effect.data), EFFECT_BYTES);
    const cost = Math.max(32, bytes + effect.name.length);
    if (!this.#effectBudget.spend(cost) && this.#effectBytes + cost <= EFFECT_BURST_BYTES) {
      this.#effectBytes += cost;
      this.#effects.push(effect);
      this.journal.onUndo(() => {
        if (this.#effects.pop()) this.#effectBytes -= cost;
        this.#effectBudget.spend(-cost);
      });
      return;
    }
    this.#effectBudget.spend(-cost);
    if (this.#warned || !this.#link.up) return;
    this.#warned = true;
    console.warn(
      `Effects such as "${name}" are being dropped: the limit is ${EFFECT_BYTES_A_SECOND / KB} KB a second, and ${EFFECT_BURST_BYTES / KB} KB at once.`,
    );
  }

  takeEffects(): Named[] {
    this.#effectBytes = 0;
    return this.#effects.splice(0);
  }

  /** Looks at what is due once the running callback has returned, so that its writes travel together. */
  schedule(): void {
    if (this.#soon) return;
    this.#soon = true;
    Promise.resolve().then(() => {
      this.#soon = false;
      this.#pump();
    });
  }

  /** Sends all that is waiting, in exact numbers, ahead of a message that must not overtake it. */
  flush(): void {
    if (!this.#link.up) return;
    this.#sendActions();
    this.#sendWrite(performance.now(), true);
  }

  close(reason: string): void {
    clearTimeout(this.#timer);
    this.actions.close(reason);
    this.things.clear(reason);
  }

  #dueAt(): number {
    if (this.active || this.beat) return 0;
    if (this.held) return Infinity;
    if (this.#effects.length || this.things.due) return 0;
    return Math.min(this.player.dueAt, this.duty?.dueAt ?? Infinity);
  }

  #pump(): void {
    if (!this.#link.up) return;
    const now = performance.now();
    if (this.#link.congested) {
      this.#wakeAt(now + CONGESTED_RETRY_MS, now);
      return;
    }
    const onTick = now >= Math.max(this.#nextTick, this.#dueAt());
    // Ticks stay on their grid while writes keep coming, so a timer's lateness never adds up to a lost sample.
    if (onTick) this.#nextTick = (now - this.#nextTick < FRAME_MS ? this.#nextTick : now) + FRAME_MS;
    if (onTick || this.duty?.urgent) this.#sendWrite(now, false);
    this.#sendActions();
    this.#wakeAt(Math.max(this.#nextTick, this.#dueAt()), now);
  }

  #wakeAt(time: number, now: number): void {
    if (time >= this.#timerAt) return;
    clearTimeout(this.#timer);
    this.#timerAt = time;
    this.#timer = setTimeout(
      () => {
        this.#timerAt = Infinity;
        this.#pump();
      },
      Math.ceil(time - now),
    );
  }

  #sendActions(): void {
    while (this.actions.due) this.#link.send(this.actions.take());
  }

  #sendWrite(now: number, exact: boolean): void {
    const { match, duty, ready, active, beat } = this;
    const write: Write = { t: "write", match, epoch: duty ? this.epoch : 0, active, beat };
    this.active = this.beat = false;
    if (!this.held) {
      duty?.fill(write, now, ready, exact);
      write.player = this.player.take(now, ready, exact || !!write.over);
      write.effects = this.takeEffects();
      this.things.fill(write);
    }
    const hasSection = (part: unknown) =>
      Array.isArray(part) ? part.length : part === true || typeof part === "object";
    if (Object.values(write).some(hasSection)) this.#link.send(write);
  }
}
