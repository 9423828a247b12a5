import { STEP_MS } from "../../common/frame-period.ts";
import type { Link } from "../link/link.ts";
import { EMPTY } from "../state/json.ts";
import type { Write } from "../wire/messages.ts";
import { Actions } from "./actions.ts";
import { Effects } from "./effects.ts";
import type { Inputs } from "./inputs.ts";
import { Source } from "./source.ts";
import { Things } from "./things.ts";
import { UndoLog } from "./undo-log.ts";

const CONGESTED_RETRY_MS = 10;

/** What a host adds to this page's writes. */
export interface HostWrites {
  readonly epoch: number;
  /** The page's time from which there is something to send. */
  readonly dueAt: number;
  /** Something is waiting that does not wait for the next tick. */
  readonly urgent: boolean;
  fill(write: Write, local: number, ready: boolean, exact: boolean): void;
}

/** What this page has yet to send, and when it goes: writes are batched, one message for each frame period. */
export class Outbox {
  readonly undoLog = new UndoLog();
  readonly actions = new Actions(this.undoLog);
  readonly things = new Things(this.undoLog);
  readonly effects = new Effects(this.undoLog);
  readonly inputs: Inputs;
  player: Source;
  match = 0;
  /** My starting values for this match are in. */
  ready = false;
  /** They are not, and a match runs: all but actions waits. */
  held = false;
  /** The time of the fixed step that is running. */
  stepTime: number | undefined;
  readonly #link: Link;
  readonly #frameMs: number;
  readonly #hostWrites: () => HostWrites | undefined;
  #active = false;
  #beat = false;
  #stepped = false;
  #nextTick = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #timerAt = Infinity;
  #soon = false;

  constructor(link: Link, frameMs: number, inputs: Inputs, hostWrites: () => HostWrites | undefined) {
    this.inputs = inputs;
    this.#link = link;
    this.#frameMs = frameMs;
    this.#hostWrites = hostWrites;
    this.player = new Source(EMPTY, frameMs);
  }

  /** The time that a write made now is stamped with. */
  get writeTime(): number {
    return this.stepTime ?? this.#link.now();
  }

  /** Nothing is waiting, and no motion has yet to be declared at rest. */
  get isEmpty(): boolean {
    return this.#dueAt() === Infinity;
  }

  /** Runs a fixed step. */
  step(time: number, run: () => void): void {
    this.stepTime = time;
    this.things.inStep = true;
    try {
      run();
    } finally {
      this.stepTime = undefined;
      this.#stepped = this.#soon;
      this.things.steppedAt = time;
      this.things.inStep = false;
    }
  }

  /** Tells the hub that the game loop is running. */
  beat(): void {
    this.#beat = true;
    this.schedule();
  }

  /**
   * Looks at what is due once the running callback has returned, so that its writes travel together.
   * `byPerson`: a person did something, so the room is not idle.
   */
  schedule(byPerson = false): void {
    this.#active ||= byPerson;
    if (this.#soon || this.#link.takesTurns) return;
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
    this.sendWrite(performance.now(), true);
  }

  close(reason: string): void {
    clearTimeout(this.#timer);
    this.actions.close(reason);
    this.things.clear(reason);
  }

  #dueAt(): number {
    if (this.#active || this.#beat) return 0;
    if (this.held) return Infinity;
    if (this.effects.due || this.things.due || this.inputs.due) return 0;
    return Math.min(this.player.dueAt, this.#hostWrites()?.dueAt ?? Infinity);
  }

  #pump(): void {
    if (!this.#link.up) return;
    const now = performance.now();
    if (this.#link.congested) {
      this.#wakeAt(now + CONGESTED_RETRY_MS, now);
      return;
    }
    // The last step before a tick does not wait for it, since there will be nothing newer to send.
    const onTick = now >= Math.max(this.#nextTick - (this.#stepped ? STEP_MS : 0), this.#dueAt());
    this.#stepped = false;
    // Ticks stay on their grid while writes keep coming, so a timer's lateness never adds up to a lost sample.
    if (onTick) this.#nextTick = (now - this.#nextTick < this.#frameMs ? this.#nextTick : now) + this.#frameMs;
    if (onTick || this.#hostWrites()?.urgent) this.sendWrite(now, false);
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
    // The rules work out from them where the sender of an action stood.
    if (this.actions.due && this.inputs.due)
      this.#link.send({ t: "write", match: this.match, epoch: 0, inputs: this.inputs.take() });
    while (this.actions.due) this.#link.send(this.actions.take());
  }

  sendWrite(now: number, exact: boolean): Write {
    const { match, ready } = this;
    const host = this.#hostWrites();
    const write: Write = { t: "write", match, epoch: host?.epoch ?? 0, active: this.#active, beat: this.#beat };
    this.#active = this.#beat = false;
    if (!this.held) {
      host?.fill(write, now, ready, exact);
      write.player = this.player.take(now, ready, exact || !!write.over);
      write.inputs = this.inputs.take();
      write.effects = this.effects.take();
      this.things.fill(write);
    }
    const hasSection = (part: unknown) =>
      Array.isArray(part) ? part.length : part === true || typeof part === "object";
    if (Object.values(write).some(hasSection)) this.#link.send(write);
    return write;
  }
}
