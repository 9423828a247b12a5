import type { Host } from "../host/host.ts";
import { type HostState, HostTerm } from "../host/term.ts";
import type { Link } from "../link/link.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { PredictedSource } from "../outbox/predicted-source.ts";
import { Source } from "../outbox/source.ts";
import { initialFields } from "../state/fields.ts";
import { freeze } from "../state/json.ts";
import { pawnOf } from "../state/pawns.ts";
import { type Frame, type RoomUpdate, SHARED_SOURCE } from "../wire/messages.ts";
import type { State } from "./lifecycle.ts";
import type { Replica } from "./replica.ts";
import type { Settings } from "./settings.ts";
import type { World } from "./world.ts";

/** What a room message has turned out to be, besides news. */
export interface Transition {
  /** The page is in another room than before. */
  readonly moved: boolean;
  /** It is back after a gap, in the same room or another. */
  readonly resumed: boolean;
  readonly newMatch: boolean;
}

/** Brings the replica up to date, and decides what this page's own writers go on from. It calls no game code. */
export class Synchronizer {
  /** No room had the code that this page asked for. */
  made = false;
  /** The match had its starting values when this page came. */
  late = false;
  readonly #settings: Settings;
  readonly #link: Link;
  readonly #replica: Replica;
  readonly #outbox: Outbox;
  readonly #host: Host;
  readonly #world: World;

  constructor(settings: Settings, link: Link, replica: Replica, outbox: Outbox, host: Host, world: World) {
    this.#world = world;
    this.#settings = settings;
    this.#link = link;
    this.#replica = replica;
    this.#outbox = outbox;
    this.#host = host;
  }

  applyFrame(frame: Frame): void {
    const replica = this.#replica;
    const outbox = this.#outbox;
    const mine = (source: number) => (source === SHARED_SOURCE ? !!this.#host.term : source === replica.welcome.you);
    replica.apply(frame, this.#link.now(), mine);
    if (frame.pawns && !frame.copy) this.#world.obey();
    if (this.#world.predicted) {
      for (const [source, { snap }] of frame.samples)
        if (snap && source === SHARED_SOURCE) this.#world.snap({ shared: snap });
    }
    outbox.things.apply(frame, replica.myId, (member) => replica.idOf(member));
    for (const verdict of frame.verdicts) outbox.actions.settle(verdict);
    if (frame.verdicts.length || outbox.things.due) outbox.schedule();
  }

  /**
   * `left` is the state that this message has ended, if any, and `copy` the full copy that came with it.
   * Another room's clock is `jump` ms ahead of the last one's.
   */
  applyUpdate(update: RoomUpdate, left: State | undefined, copy: Frame | undefined, jump: number): Transition {
    const replica = this.#replica;
    const { facts: before, shared, secrets, notes, pawns } = replica;
    const lastState = this.#host.term?.state ?? { shared, secrets, notes, pawns };
    const first = left === "joining";
    const moved = left === "rejoining";
    const resumed = !!left && !first;

    replica.update(update);
    // A match that was running here goes on in the next room, whatever its number is there.
    const newMatch = first || (moved ? before.phase !== "playing" : replica.facts.match !== before.match);
    if (first || moved) this.#takeSeat(jump);
    if (newMatch || moved) replica.forget();
    if (newMatch) this.#outbox.things.clear("That match is over.");
    if (copy) this.applyFrame(copy);
    const hasState = replica.isReady(SHARED_SOURCE);
    if (newMatch) this.late = (first || moved) && replica.facts.match > 0 && hasState;
    // No `setup` runs in a room that is made anew, so its host brings the state that it last saw.
    else if (moved) this.#host.term = hasState ? undefined : this.#newTerm(lastState);
    if (newMatch || moved) {
      this.#outbox.inputs.clear();
      this.#world.predicted = undefined;
    }
    this.#rebase(newMatch, resumed);
    this.#world.review();
    this.#world.obey();
    return { moved, resumed, newMatch };
  }

  /** Publishes my starting values, and the shared ones if the match has none. */
  becomeReady(): void {
    const outbox = this.#outbox;
    if (outbox.ready) return;
    outbox.ready = true;
    outbox.player.announce(outbox.writeTime);
    this.#updateHold();
    this.#host.judgeSoon();
  }

  #takeSeat(jump: number): void {
    const replica = this.#replica;
    const { welcome, myId: oldId } = replica;
    const { actions, things } = this.#outbox;
    replica.myId = replica.idOf(welcome.you) ?? "";
    this.made = !!welcome.made;
    things.carry(oldId, replica.myId, jump);
    actions.close("That room is gone.");
    actions.answered = welcome.next - 1;
  }

  #newTerm(state: HostState): HostTerm {
    return new HostTerm(state, this.#replica.facts.epoch, this.#settings.frameMs, this.#settings.SharedSource);
  }

  /** docs/protocol.md has the table of what each writer goes on from. */
  #rebase(newMatch: boolean, resumed: boolean): void {
    const replica = this.#replica;
    const outbox = this.#outbox;
    const host = this.#host;
    const { facts, welcome } = replica;
    const now = this.#link.now();
    if (newMatch) {
      const { fields, predicts, frameMs, hasLoop } = this.#settings;
      const tree = freeze({ ...initialFields(fields), ...replica.tree(welcome.you) });
      outbox.player = predicts ? new PredictedSource(tree, fields) : new Source(tree, frameMs);
      outbox.ready = !hasLoop;
    } else if (resumed) outbox.player.resend(now);
    if (facts.host !== replica.myId) host.term = undefined;
    else if (newMatch || host.term?.epoch !== facts.epoch) host.term = this.#newTerm(replica);
    else if (resumed) host.term.resend(now, welcome.applied ?? {});
    if (newMatch || resumed) outbox.effects.take();
    outbox.match = facts.match;
    if (resumed) {
      outbox.inputs.sent = pawnOf(replica.pawns, replica.myId).ack ?? 0;
      outbox.actions.resend();
      outbox.things.resend();
    }
    this.#updateHold();
  }

  #updateHold(): void {
    const replica = this.#replica;
    const outbox = this.#outbox;
    const playing = replica.facts.phase === "playing";
    outbox.held = playing && !outbox.ready;
    if (playing && outbox.ready && !replica.isReady(SHARED_SOURCE)) this.#host.term?.publish(outbox.writeTime);
    outbox.schedule();
  }
}
