import { Bots } from "./bots.ts";
import { CallbackRunner } from "./callbacks.ts";
import type { Platform, Rules, RulesRoom } from "./contract.ts";
import { rulesG } from "./g.ts";
import { MatchRunner } from "./match-runner.ts";
import { ScopedViews } from "./scoped-views.ts";
import { screenless } from "./screenless.ts";

/**
 * Runs a game's rule callbacks, in one room at a time. It does nothing by itself: the room's events bring `setup`,
 * greetings and actions, and `step` runs the fixed steps up to the room's `now`.
 */
export class Engine<Options extends Rules = Rules> {
  /** What every callback gets. A page adds the screen's side to it. */
  readonly g: ReturnType<typeof rulesG>;
  readonly callbacks: CallbackRunner<Options>;
  readonly #views: ScopedViews;
  readonly #bots: Bots;
  #matches: MatchRunner | undefined;

  constructor(options: Options, platform: Platform) {
    this.callbacks = new CallbackRunner(options, () => this.g, platform);
    const viewsOf = (room: () => RulesRoom | undefined) => new ScopedViews(room, this.callbacks, platform.tools);
    const gOf = (room: () => RulesRoom | undefined, views = viewsOf(room)) =>
      rulesG(this.callbacks, platform, views, () => this.#matches, room);
    const own = () => this.#matches?.room;
    this.#views = viewsOf(own);
    this.g = gOf(own, this.#views);
    this.#bots = new Bots(this.callbacks as CallbackRunner, (room) => {
      const b = Object.assign(
        gOf(() => room),
        screenless(platform.boardSize()),
        { room, memory: {} },
      );
      // For what else the platform has added.
      return Object.setPrototypeOf(b, this.g);
    });
  }

  /** How far the match has come, in the room that was entered last. */
  get progress(): Pick<MatchRunner, "ready" | "seated" | "playing"> | undefined {
    return this.#matches;
  }

  /** `first` runs when `g` is that room's, and ahead of the `setup` of a match that is under way there. */
  enter(room: RulesRoom, first?: () => void): void {
    this.#matches = new MatchRunner(room, this.callbacks as CallbackRunner, this.#bots);
    first?.();
    this.#matches.advance();
  }

  /** No callback runs from now on, and the room is free for another engine. `g` still reads it. */
  leave(): void {
    this.callbacks.stopped = true;
    this.#matches?.stop();
  }

  /** The room gets several messages at once, and no callback is to see only some of them. */
  absorb(takeNews: () => void): void {
    this.#matches?.absorb(takeNews);
  }

  /** Call it on every screen frame or tick. */
  step(afterEach?: (waited: boolean) => unknown): void {
    this.#views.refresh();
    this.#matches?.step((waited) => {
      this.#views.refresh();
      return afterEach?.(waited);
    });
  }

  /** The drawing callbacks go in `run`. It is told by what share of a step their view is behind the last one. */
  draw(run: (behind: number) => void): void {
    this.#views.refresh();
    this.#matches?.room.loop.draw(run);
  }
}
