import type { Point } from "../api.ts";
import { listen } from "../screen/lifetime.ts";
import type { Held } from "./held.ts";

const POINTER = "POINTER";

/** The mouse, pens and fingers: which are down, and where the one is that the game follows. */
export class Pointers {
  #at: Point | undefined;
  /** Those that went down on the board, the newest last. */
  readonly #onBoard = new Map<number, Point>();

  /** `pressed` hears of each press on the board, and `lifted` of each pointer that is down no longer. */
  constructor(
    board: HTMLElement,
    private readonly held: Held,
    pressed: (at: Point) => void,
    private readonly lifted: (pointerId: number) => void,
  ) {
    const press = ({ button, ctrlKey, pointerId, x, y }: PointerEvent) => {
      // On a Mac, a click with Control is the right button.
      if (button || (ctrlKey && /Mac/.test(navigator.userAgent))) return;
      this.#onBoard.set(pointerId, { x, y });
      this.#at = { x, y };
      held.press(pointerId, [POINTER]);
      pressed(this.at);
    };
    board.addEventListener("pointerdown", press, true);
    // While one mouse button is down, the others come and go as moves.
    board.addEventListener(
      "pointermove",
      (event) =>
        event.pointerType === "mouse" && event.buttons & 1 && !this.#onBoard.has(event.pointerId) && press(event),
      true,
    );
    listen("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      listen(type, ({ pointerId }) => this.#lift(pointerId));
    }
    listen("lostpointercapture", ({ buttons, pointerId }) => buttons || this.#lift(pointerId));
  }

  /** In the window's pixels, since the world under it moves with the camera. A phone's window shrinks as the page loads. */
  get at(): Point {
    return this.#at ?? { x: innerWidth / 2, y: innerHeight / 2 };
  }

  get down(): boolean {
    return this.held.down(POINTER);
  }

  release(): void {
    for (const pointerId of this.#onBoard.keys()) this.held.release(pointerId);
    this.#onBoard.clear();
  }

  #move({ buttons, pointerId, pointerType, x, y }: PointerEvent): void {
    if (/mouse|pen/.test(pointerType)) {
      if (!(buttons & 1)) this.#lift(pointerId);
      this.#at = { x, y };
    }
    if (this.#onBoard.has(pointerId)) this.#onBoard.set(pointerId, { x, y });
    this.#followNewest();
  }

  #lift(pointerId: number): void {
    this.#onBoard.delete(pointerId);
    this.held.release(pointerId);
    this.lifted(pointerId);
    this.#followNewest();
  }

  #followNewest(): void {
    this.#at = [...this.#onBoard.values()].at(-1) ?? this.at;
  }
}
