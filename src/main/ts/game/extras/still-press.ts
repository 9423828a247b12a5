import { listen } from "../screen/lifetime.ts";

/** Longer than the gap between a finger's lift and its click. */
const CLICK_MS = 80;
/** A press whose end the page never hears of must not freeze the card. */
const LONGEST_PRESS_MS = 5000;

/**
 * Holds the UI still under a press, so that a newcomer's row moves nothing away between the press and its click.
 * Returns whether it is held now. `redraw` is called when it no longer is.
 */
export function holdStillUnderPress(shadow: ShadowRoot, redraw: () => void): () => boolean {
  let press = 0;
  const release = () => {
    clearTimeout(press);
    press = 0;
    redraw();
  };
  const holdFor = (ms: number) => {
    clearTimeout(press);
    press = setTimeout(release, ms);
  };
  const pressed = (event: Event) => {
    // The press that opens a list has no end.
    if (!(event as PointerEvent).button && !(event.target as Element).matches("select,.shield"))
      holdFor(LONGEST_PRESS_MS);
  };
  shadow.addEventListener("pointerdown", pressed, true);
  for (const end of ["pointerup", "pointercancel"] as const) listen(end, () => press && holdFor(CLICK_MS));
  shadow.addEventListener("click", release);
  return () => press > 0;
}
