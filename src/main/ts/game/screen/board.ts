import { clamp } from "../../common/clamp.ts";
import type { CallbackRunner } from "../../rules/callbacks.ts";
import type { Camera, GameOptions, Point } from "../api.ts";
import { createCameraRig } from "./camera.ts";
import { element } from "./page.ts";

/** CSS pixels that an upright phone keeps free, where it can: for the thumbs below the board, the menu above it. */
const THUMB_ROOM = 190;
const MENU_ROOM = 56;

/** The letterboxed part of the stage that the game draws on. */
export class Board {
  readonly el: HTMLElement;
  readonly camera: Camera;
  readonly rig: ReturnType<typeof createCameraRig>;
  /** In board units. */
  size: readonly [number, number] = [1, 1];
  readonly #ctx: CanvasRenderingContext2D | null = null;
  readonly #aspect: number | undefined;
  #layout = "";
  #inWorld = false;

  constructor(
    private readonly stage: HTMLElement,
    private readonly options: GameOptions,
  ) {
    const shape = options.size ?? options.aspect;
    this.#aspect = typeof shape === "object" ? (shape[0] as number) / (shape[1] as number) : shape;
    this.el = element("div", stage, "position:absolute");
    this.rig = createCameraRig(
      () => this.size,
      options.world,
      () => this.#inWorld && this.#look(this.camera.view),
    );
    this.camera = this.rig.camera;
    if (options.canvas === false) {
      this.el.style.overflow = "hidden auto";
      // A browser that takes a drag for scrolling cancels the pointer. Any rule of the author's outweighs this one.
      this.el.dataset.roomhubBoard = "";
      element("style", stage).textContent = ":where([data-roomhub-board] canvas){touch-action:none}";
    } else {
      const style =
        "display:block;width:100%;height:100%;background:#151a28;touch-action:none;-webkit-user-select:none";
      this.#ctx = element("canvas", this.el, style).getContext("2d");
    }
  }

  /** Follows the stage's size. `scale` is canvas pixels for each CSS pixel. */
  fit(scale: number, thumbs: boolean): void {
    const across = this.stage.clientWidth || innerWidth || 1;
    const down = this.stage.clientHeight || innerHeight || 1;
    const layout = [across, down, scale, thumbs].join();
    if (layout === this.#layout) return;
    this.#layout = layout;

    const aspect = this.#aspect ?? across / down;
    const width = Math.round(Math.min(across, down * aspect)) || 1;
    const height = Math.round(Math.min(down, across / aspect)) || 1;
    const spare = down - height;
    const top = thumbs ? clamp(spare - THUMB_ROOM, MENU_ROOM, spare / 2) : spare / 2;
    Object.assign(this.el.style, {
      left: `${(across - width) >> 1}px`,
      top: `${top | 0}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.size = (this.options.size as [number, number] | undefined) ?? [width, height];
    if (this.#ctx) {
      this.#ctx.canvas.width = Math.ceil(width * scale);
      this.#ctx.canvas.height = Math.ceil(height * scale);
    }
  }

  /** A place in the window, in world units. */
  toWorld({ x, y }: Point): Point {
    const box = this.el.getBoundingClientRect();
    const { view } = this.camera;
    return {
      x: view.x + ((x - box.x) / (box.width || 1)) * view.w,
      y: view.y + ((y - box.y) / (box.height || 1)) * view.h,
    };
  }

  draw(callbacks: CallbackRunner<GameOptions>): void {
    const ctx = this.#ctx;
    if (!ctx) return;
    const [w, h] = this.size;
    const whole = { x: 0, y: 0, w, h };
    // Also drops a clip or a save() that a callback left open. Safari has it from 17.2.
    ctx.reset?.();
    this.#look(whole);
    ctx.clearRect(0, 0, w, h);
    for (const name of ["draw", "overlay"] as const) {
      this.#inWorld = name === "draw";
      ctx.save();
      ctx.beginPath();
      this.#look(this.#inWorld ? this.camera.view : whole);
      callbacks.call("drawing", name, ctx, w, h);
      ctx.restore();
    }
  }

  #look({ x, y, w, h }: Camera["view"]): void {
    const ctx = this.#ctx as CanvasRenderingContext2D;
    const across = ctx.canvas.width / w;
    const down = ctx.canvas.height / h;
    ctx.setTransform(across, 0, 0, down, -x * across, -y * down);
  }
}
