import type { Json, View } from "../api.ts";
import { timed } from "../host/input-queue.ts";
import { stepAt } from "../outbox/inputs.ts";
import type { Session } from "../session/session.ts";
import type { Trees } from "../session/world.ts";
import { pawnOf } from "../state/pawns.ts";
import type { Named } from "../wire/messages.ts";
import { type Ahead, Scene } from "./scene.ts";
import { Smoothing } from "./smoothing.ts";
import { Stepper } from "./stepper.ts";

/** A page gets no further ahead of the rules. Then its steps wait, so no input is ever dropped. */
const MAX_PENDING = 60;
/** A tab that gets no screen frames still follows the rules. */
const STALE_MS = 250;

/** A page's steps: makes an input for each, runs it ahead of the rules, and replays what is pending on their every update. */
export class Prediction {
  readonly scene: Scene;
  readonly smoothing: Smoothing;
  readonly #session: Session;
  readonly #stepper: Stepper;
  /** The rules' state that the prediction began from. */
  #base: Trees | undefined;
  #reconciledAt = 0;
  #drawn: Ahead | undefined;
  #isForAnother = false;
  /** They wait for the step to end, since a listener must not see a replay. */
  readonly #effects: Named[] = [];

  constructor(session: Session) {
    this.#session = session;
    this.#stepper = new Stepper(session);
    this.scene = new Scene(session);
    this.smoothing = new Smoothing(this.scene, session.world, session.settings.fields);
    session.events.on("start", () => session.earlyEffects.clear());
    session.events.on("frame", () => performance.now() - this.#reconciledAt > STALE_MS && this.reconcile());
    session.events.on("over", () => {
      this.#base = undefined;
      this.reconcile();
    });
  }

  get #takesInputs(): boolean {
    const { settings, world } = this.#session;
    return settings.hasInput || !!world.rules.move || !!world.rules.simulate;
  }

  /** Whether this page's player has to sit out the step at that time. A drop-in game never waits for its link. */
  waits(time: number): boolean {
    return this.#takesInputs && !this.#session.playsAlone && this.#isTooFarAhead(time);
  }

  #isTooFarAhead(time: number): boolean {
    const { link, world, replica, outbox } = this.#session;
    const { ack, at = -1 } = pawnOf((link.local ? world : replica).pawns, replica.myId);
    const pending = outbox.inputs.after(ack);
    return pending.length >= MAX_PENDING || pending.reduce((last, input) => timed(input, last).at, at) >= stepAt(time);
  }

  /** Makes the step's input if this page's player `plays` it, and moves the world on. */
  advance(time: number, plays: boolean): void {
    const { outbox, world, host, playsAlone } = this.#session;
    if (!this.#takesInputs) return;
    const input = plays ? outbox.inputs.make(stepAt(time), this.scene.seenAt) : undefined;
    if (input) {
      // What a page plays alone beyond that is its own affair: the rules would never catch up with it.
      if (!playsAlone || !this.#isTooFarAhead(time)) outbox.inputs.keep(input);
      if (world.predicted) this.#stepper.predict(input);
      outbox.schedule();
    }
    if (host.term) this.#stepper.rule(host.term, time, input);
    this.#showEffects();
  }

  reconcile(): void {
    const { world, replica, outbox, host, events } = this.#session;
    const { move, simulate } = world.rules;
    if (!move && !simulate) return;
    const { shared, pawns } = world;
    const pending = replica.plays ? outbox.inputs.after(pawnOf(pawns, replica.myId).ack) : [];
    // A host has pending inputs only while it works off those that it made as a guest.
    // After the end a guest's world stays the rules' last one, or it would fall back into the interpolated past.
    const predicts = host.term ? pending.length > 0 : outbox.ready && (replica.plays || !!world.predicted);
    const isCurrent = this.#base?.pawns === pawns && this.#base.shared === shared;
    this.#reconciledAt = performance.now();
    if (predicts ? isCurrent && world.predicted : !world.predicted) return;
    const replay = () => {
      this.#base = { shared, pawns };
      world.predicted = predicts ? { shared, pawns } : undefined;
      this.#session.earlyEffects.beginReplay(performance.now());
      if (predicts) for (const input of pending) this.#stepper.predict(input);
    };
    if (!world.predicted) replay();
    else {
      const corrections = this.smoothing.correct(replay);
      if (corrections.length && replica.plays) events.emit("correction", corrections);
    }
    this.#showEffects();
  }

  /** `move` or `simulate` has raised it. */
  raise(name: string, data: Json): void {
    const { world, replica, earlyEffects } = this.#session;
    const isFirstRun = !this.#isForAnother && (world.replayed || (replica.myId && !world.predicted));
    if (isFirstRun && earlyEffects.raise(name, data, performance.now())) this.#effects.push({ name, data });
  }

  draw(run: (behind: number) => void): void {
    const { views, replica } = this.#session;
    this.reconcile();
    this.#drawn = this.smoothing.drawn;
    views.drawnMe = this.#drawn?.players[replica.myId];
    try {
      run(this.smoothing.behind);
    } finally {
      views.drawnMe = this.#drawn = undefined;
    }
  }

  /** The sender of an action had predicted the inputs that still wait here, so they are run ahead for this view. */
  seenBy(id: string): View {
    const { world, host, replica, link } = this.#session;
    const { predicted, shared, pawns } = world;
    const n = replica.memberOf(id)?.n ?? 0;
    if (!host.term || !n || world.replayed) return this.eased();
    world.predicted = { shared, pawns };
    this.#isForAnother = true;
    const isActing = host.term.acting?.member === n && id !== replica.myId && world.stepTime === undefined;
    for (const input of isActing ? host.term.queueOf(n).waiting : []) {
      if (timed(input, pawnOf(world.predicted.pawns, id).at).at <= stepAt(link.now())) this.#stepper.predict(input, id);
    }
    this.#isForAnother = false;
    const view = this.scene.seenBy(host.term, n, id);
    world.predicted = predicted;
    return view;
  }

  eased(): View {
    return this.scene.eased(this.#drawn);
  }

  #showEffects(): void {
    const { events, replica } = this.#session;
    for (const { name, data } of this.#effects.splice(0)) events.emit("fx", replica.facts.host, name, data);
  }
}
