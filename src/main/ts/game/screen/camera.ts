import { clamp } from "../../common/clamp.ts";
import type { Pair } from "../../room/api.ts";
import type { Camera, Rect } from "../api.ts";

/** Where a view of `span` starts so that it centres on `at`. A world that is smaller sits in its middle. */
function edge(at: number | undefined, span: number, extent: number): number {
  if (extent === Infinity) return at === undefined ? 0 : at - span / 2;
  return at === undefined || span >= extent ? (extent - span) / 2 : clamp(at - span / 2, 0, extent - span);
}

/** `moved` is called after each change, so that one made inside `draw` applies to the rest of it. */
export function createCameraRig(
  board: () => readonly [number, number],
  world: Pair | number | undefined,
  moved: () => void,
) {
  let target: readonly number[] = [];
  /** Where it was ahead of the last step, and after it. */
  let [from, to] = [target, target];
  let behind = 0;
  let zoom = 1;
  const at = (axis: number) => {
    const end = target[axis];
    return end === undefined ? end : end + ((from[axis] ?? end) - end) * behind;
  };
  const camera = {
    follow(x, y) {
      if (Number.isFinite(x + y)) target = [x, y];
      if (behind) from = to = target;
      moved();
    },
    get zoom() {
      return zoom;
    },
    set zoom(value) {
      if (!(value > 0 && value < Infinity)) throw new RangeError(`g.camera.zoom must be above 0, not ${value}.`);
      zoom = value;
      moved();
    },
    get view(): Rect {
      const [width, height] = board();
      const w = width / zoom;
      const h = height / zoom;
      const [across = width, down = height] = typeof world === "number" ? [world, world] : (world ?? []);
      return { x: edge(at(0), w, across), y: edge(at(1), h, down), w, h };
    },
  } satisfies Camera;
  return {
    camera,
    endStep() {
      [from, to] = [to, target];
    },
    /** A screen that is drawn that share of a step in the past needs a camera that `update` moves to be as far back. */
    trail(share: number) {
      behind = share;
    },
  };
}
