import type { G, Point } from "../game/api.ts";
import { combine } from "../game/input/direction.ts";
import { buttonName, Held } from "../game/input/held.ts";
import type { ScreenlessGame } from "../referee/screenless-game.ts";
import type { Controls } from "./api.ts";

const [HOLDING, TAPPING] = ["holding", "tapping"];
const POINTER = "THE POINTER";

/** A page's keys, buttons and pointer, worked by a test. */
export class PageControls {
  readonly #held = new Held();
  readonly #buttons: readonly string[];
  #direction: Point = { x: 0, y: 0 };
  #pointsAt: Point = { x: 0, y: 0 };

  constructor({ engine }: ScreenlessGame) {
    const held = this.#held;
    const counts = () => !!engine.progress?.playing;
    this.#buttons = (engine.callbacks.options.buttons ?? []).map(({ id }) => id);
    Object.assign(engine.g, {
      axis: () => combine(counts() ? [this.#direction] : []),
      button: (id) => counts() && held.down(buttonName(id)),
      pressed: (id) => counts() && held.pressed(buttonName(id)),
      key: (key) => counts() && held.down(key.toLowerCase()),
    } satisfies Partial<G>);
    Object.defineProperty(engine.g, "pointer", {
      get: () => ({ ...this.#pointsAt, down: counts() && held.down(POINTER) }),
    });
  }

  hold({ x = 0, y = 0, buttons = [], keys = [], pointer }: Controls): void {
    const names = [...buttons.map((id) => this.#nameOf(id)), ...keys.map((key) => key.toLowerCase())];
    this.#direction = { x, y };
    if (pointer) this.#pointsAt = { x: pointer.x, y: pointer.y };
    this.#held.press(HOLDING, pointer?.down ? [...names, POINTER] : names);
  }

  press(button: string): void {
    this.#tap(this.#nameOf(button));
  }

  tapAt(point: Point): void {
    this.#pointsAt = point;
    this.#tap(POINTER);
  }

  endStep(): void {
    this.#held.endStep();
  }

  #tap(name: string): void {
    this.#held.press(TAPPING, [name]);
    this.#held.release(TAPPING);
  }

  #nameOf(button: string): string {
    if (!this.#buttons.includes(button)) throw new TypeError(`"${button}" is not among the game's buttons.`);
    return buttonName(button);
  }
}
