import type { Engine } from "../rules/engine.ts";
import type { GameOptions } from "./api.ts";
import type { Input } from "./input/input.ts";
import type { Board } from "./screen/board.ts";
import { type Pacer, scaleOf } from "./screen/pacer.ts";

/** The most seconds that `frame` is told have passed. */
const MAX_FRAME = 0.1;
/** Milliseconds after a game's `g.tick` from which its own loop is taken to have paused, and this one takes over. */
const OWN_LOOP_GAP = 100;

/** What a game's own loop draws in one of its frames. */
type Draw = (dt: number) => void;

/** Runs each screen frame: input, then the steps, then the drawing. A game with a loop of its own takes it over through `tick`. */
export function screenLoop(
  engine: Engine<GameOptions>,
  board: Board,
  input: Input,
  pacer: Pacer,
  inOwnLobby: () => boolean,
  lifetime: AbortSignal,
) {
  const { callbacks } = engine;
  let tickedAt = -Infinity;
  let drawnAt = 0;

  const fit = () => board.fit(scaleOf(pacer.level), input.touch.shown);
  const ready = () => !lifetime.aborted && (!!engine.progress?.ready || inOwnLobby());

  /** Returns the milliseconds that it took. */
  function draw(time: number, own?: Draw): number {
    // Resizing empties the canvas, so it waits for a frame that is drawn.
    fit();
    const began = performance.now();
    const dt = Math.min((time - drawnAt) / 1000, MAX_FRAME);
    engine.draw((behind) =>
      input.held.inFrame(() => {
        board.rig.trail(behind);
        callbacks.call("drawing", "frame", dt);
        callbacks.guard("drawing", "tick", () => own?.(dt));
        board.draw(callbacks);
        board.rig.trail(0);
      }),
    );
    drawnAt = time;
    return performance.now() - began;
  }

  function frame(time: number, own?: Draw): void {
    input.poll(engine.progress?.seated || inOwnLobby());
    // No step runs there, and the first of the match is not to see its presses.
    if (inOwnLobby()) input.held.endStep();
    engine.step((waited) => {
      board.rig.endStep();
      // A press lasts until a step has seen it.
      if (!waited) input.held.endStep();
    });
    if (ready()) {
      loop.playedUntil = engine.g.now;
      // The game's own loop paints whatever the level, so none of its frames is left out.
      pacer.frame(time, () => draw(time, own), !!own);
    } else {
      fit();
      pacer.pause();
    }
  }

  const loop = {
    /** The latest `g.now` at which the game's code has run. */
    playedUntil: 0,
    fit,
    ready,
    start(): void {
      requestAnimationFrame((time) => {
        if (lifetime.aborted) return;
        loop.start();
        if (time - tickedAt > OWN_LOOP_GAP) frame(time);
      });
    },
    tick(own: Draw): void {
      if (callbacks.scope !== "outside") throw new Error("g.tick cannot be used in a callback.");
      tickedAt = performance.now();
      if (!lifetime.aborted) frame(tickedAt, own);
    },
  };
  return loop;
}
