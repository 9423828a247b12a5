import { STEP_MS } from "../../common/frame-period.ts";
import type { JsonObject } from "../api.ts";
import { type Timed, timed } from "../host/input-queue.ts";
import type { HostTerm } from "../host/term.ts";
import { stepAt } from "../outbox/inputs.ts";
import type { Session } from "../session/session.ts";
import { initialFields } from "../state/fields.ts";
import { EMPTY, freeze } from "../state/json.ts";
import { IDLE_STEPS, isIdle, type Pawn, pawnOf } from "../state/pawns.ts";
import type { Input, Member } from "../wire/messages.ts";

/** An input that is later than this has lost its steps of the clock, so nobody can save up more. */
const BANKED_STEPS = 30;

/** What a player's input is taken to be for a step that has none. A tap is not repeated. */
const repeated = ({ input = EMPTY, taps = [] }: Pawn): JsonObject =>
  taps.length ? freeze({ ...input, ...Object.fromEntries(taps.map((name) => [name, false])) }) : input;

type Applied = Pick<Timed, "number" | "at"> & { readonly input: JsonObject };

/** Runs one step of the world: each player's inputs with their moves, then `simulate`. The rules and a replay share it. */
export class Stepper {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The real one, from the inputs that have come and this page's `own`. */
  rule(term: HostTerm, time: number, own: Input | undefined): void {
    const { replica, outbox, link, world } = this.#session;
    const now = stepAt(link.now());
    const earliest = Math.max(now - BANKED_STEPS, stepAt(replica.facts.startsAt));
    this.#run(time, ({ n, id }, pawn) => {
      const queue = term.queueOf(n);
      const bot = term.bots.get(id);
      if (bot) queue.add(bot.inputs.make(stepAt(time), time));
      // A step without my input puts my prediction of a world out, so there a little delay is the smaller harm.
      queue.keepsSpare ||= !!world.rules.simulate && id !== replica.myId && !bot;
      if (id === replica.myId) for (const input of outbox.inputs.after(pawn.ack).concat(own ?? [])) queue.add(input);
      return queue.take(pawn, earliest, now, !!world.rules.move).map((input) => {
        term.seenAt.set(n, input.number * STEP_MS - input.lag);
        return this.#applied(input);
      });
    });
  }

  /** The next one of the predicted world, from that player's input and the others' last ones. */
  predict(input: Input, whose = this.#session.replica.myId): void {
    const { world, link } = this.#session;
    world.replayed = world.predicted;
    try {
      this.#run((world.pawns.time ?? link.now()) + STEP_MS, ({ id }, pawn) => {
        if (id === whose) return [this.#applied(timed(input, pawn.at))];
        return world.rules.simulate && !isIdle(pawn) ? [{ number: 0, at: 0, input: repeated(pawn) }] : undefined;
      });
    } finally {
      world.replayed = undefined;
    }
  }

  #applied(input: Timed): Applied {
    return { ...input, input: this.#session.outbox.inputs.named(input) };
  }

  /** `inputsOf` gives nothing for a player who is to be left alone. */
  #run(time: number, inputsOf: (member: Member, pawn: Pawn) => Applied[] | undefined): void {
    const { replica, world, views } = this.#session;
    const { move, simulate } = world.rules;
    world.step(time, () => {
      for (const member of replica.members.values()) {
        const inputs = inputsOf(member, pawnOf(world.pawns, member.id));
        if (inputs?.length === 0) this.#goWithout(member.id);
        for (const { number, at, input } of inputs ?? []) {
          const last = pawnOf(world.pawns, member.id).input;
          const taps = Object.keys(input).filter((name) => input[name] === true && last?.[name] !== true);
          world.changePawn(member.id, { input, taps, ack: number, at, quiet: 0 });
          // The one time that a page can know beforehand.
          if (!simulate) world.stepTime = at * STEP_MS;
          move?.(views.player(member));
        }
      }
      simulate?.();
      world.place();
    });
  }

  #goWithout(id: string): void {
    const { world, settings } = this.#session;
    const pawn = pawnOf(world.pawns, id);
    if (isIdle(pawn)) return;
    const quiet = (pawn.quiet ?? 0) + 1;
    const input = quiet < IDLE_STEPS ? repeated(pawn) : initialFields(settings.inputFields);
    world.changePawn(id, { quiet, input, taps: [] });
  }
}
