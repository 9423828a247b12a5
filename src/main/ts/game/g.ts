import { DEFAULT_FRAME_MS } from "../common/frame-period.ts";
import type { Room } from "../room/api.ts";
import type { Engine } from "../rules/engine.ts";
import { withLive } from "../rules/g.ts";
import type { G, GameOptions } from "./api.ts";
import { checkAsk, checkSound } from "./call-options.ts";
import type { Input } from "./input/input.ts";
import type { Board } from "./screen/board.ts";
import { type Pacer, scaleOf } from "./screen/pacer.ts";
import type { screenLoop } from "./screen-loop.ts";
import type { Speaker } from "./sound/speaker.ts";
import type { Ui } from "./ui/index.ts";

/** The parts of a page that a game reaches through `g`. `ui` and `room` come later than `g` does. */
interface Screen {
  readonly lang: string;
  readonly board: Board;
  readonly input: Input;
  readonly pacer: Pacer;
  readonly loop: ReturnType<typeof screenLoop>;
  readonly speaker: Speaker;
  ui(): Ui | undefined;
  room(): Room | undefined;
  destroy(): void;
}

/** Adds the screen's side to the rules' `g`. */
export function completeG(
  engine: Engine<GameOptions>,
  { lang, board, input, pacer, speaker, loop, destroy, ui, room }: Screen,
): G {
  const calls = {
    lang,
    destroy,
    tick: (draw): void => loop.tick((dt) => draw?.(g, dt)),
    el: board.el,
    camera: board.camera,
    async ask(options = {}) {
      checkAsk(options);
      return ui()?.ask(options) ?? null;
    },
    sound(source, options) {
      engine.callbacks.refusePredicted("sound");
      checkSound(source, options);
      return speaker.play(source instanceof URL ? source.href : source, engine.callbacks.scope !== "outside", options);
    },
    axis: () => input.axis(),
    button: (id) => input.button(id),
    pressed: (id) => input.pressed(id),
    key: (code) => input.key(code),
  } satisfies Partial<G>;
  const g: G = withLive(Object.assign(engine.g, calls), {
    room: () => room() as Room,
    ready: loop.ready,
    pointer: () => input.pointer,
    quality: () => ({
      tier: pacer.level.tier,
      fps: pacer.fps,
      scale: scaleOf(pacer.level),
      halfRate: pacer.level.halfRate,
      rate: 1000 / (room()?.rate.every ?? DEFAULT_FRAME_MS),
      rtt: room()?.rtt ?? 0,
    }),
  });
  return g;
}
