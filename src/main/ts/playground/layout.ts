/** A screen's window, in its own CSS pixels. */
export const SHAPES = { desktop: { width: 1024, height: 640 }, phone: { width: 360, height: 640 } } as const;
export type Shape = keyof typeof SHAPES;

// These three agree with the style sheet.
const GAP = 14;
const MIN_WIDTH = 220;
const CONTROLS_HEIGHT = 124;

const MIN_HEIGHT = 160;

/** The greatest height at which all screens, wrapped into rows, fit the area. */
export function fittingHeight(shapes: readonly Shape[], width: number, height: number): number {
  for (let tried = Math.floor(height - CONTROLS_HEIGHT); tried > MIN_HEIGHT; tried -= 4) {
    const widths = shapes.map((shape) => Math.max(MIN_WIDTH, (tried * SHAPES[shape].width) / SHAPES[shape].height) + 1);
    let rows = 1;
    let used = 0;
    for (const needed of widths) {
      if (used + needed > width) [rows, used] = [rows + 1, 0];
      used += needed + GAP;
    }
    if (Math.max(...widths) <= width && rows * (tried + CONTROLS_HEIGHT + GAP) - GAP <= height) return tried;
  }
  return MIN_HEIGHT;
}
