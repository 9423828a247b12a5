import type { G, GameOptions } from "../game/api.ts";
import { chooseLanguage } from "../game/words/choose.ts";
import type { Room, Spec } from "../room/api.ts";
import { checkOptions } from "../room/options/check.ts";
import { replace } from "../room/state/merge.ts";
import { hasSteps } from "../rules/contract.ts";
import { Engine } from "../rules/engine.ts";
import { withLive } from "../rules/g.ts";
import { screenless } from "../rules/screenless.ts";
import { readOnly } from "./flat/flat-view.ts";
import { type Boards, Interruption } from "./progress.ts";
import type { Reports } from "./reports.ts";

/** Stands in for the window, in a game that has no `size`. */
const BOARD = [800, 600] as const;

export const tools = { readOnly, replace, checkOptions };

/** One call of `Game` on a referee: the rules engine, with a `g` whose screen's side does nothing. */
export class ScreenlessGame {
  readonly spec: Required<Spec>;
  readonly boards: Boards;
  readonly engine: Engine<GameOptions>;
  /** False where time alone changes nothing. */
  readonly steps: boolean;
  #room: Room | undefined;

  constructor(options: GameOptions, spec: Required<Spec>, reports: Pick<Reports, "error">) {
    const [w = 0, h = 0] = options.size ?? BOARD;
    this.spec = spec;
    this.boards = new Map(Object.entries(options.boards ?? {}));
    this.steps = hasSteps(options, spec);
    this.engine = new Engine(options, {
      tools,
      boardSize: () => [w, h],
      showError() {},
      reportError: (error) => error instanceof Interruption || reports.error(error),
    });
    const screen = {
      ...screenless([w, h]),
      lang: chooseLanguage(options.lang, [], options.text),
      quality: { tier: "high", fps: 0, scale: 1, halfRate: false, rate: spec.rate, rtt: 0 },
    } satisfies Partial<G>;
    withLive(Object.assign(this.engine.g, screen, { el: null }), {
      room: () => this.#room,
      ready: () => !!this.engine.progress?.ready,
    });
  }

  enter(room: Room): void {
    this.#room = room;
    this.engine.enter(room);
  }
}
