import { element } from "../screen/page.ts";
import { words } from "../words/words.ts";
import { type Child, patch } from "./dom.ts";
import css from "./ui.css";

/** Longer than the gap between a finger's lift and its click. */
const CLICK_MS = 80;
/** A press whose end the page never hears of must not freeze the card. */
const LONGEST_PRESS_MS = 5000;

export interface Surface {
  /** Has the shadow root. Its children show in the card's slot. */
  readonly host: HTMLElement;
  draw(...children: Child[]): void;
  focused(): HTMLElement | null;
  /** Gives it the focus after the next drawing, which may be what shows it again. */
  refocus(element: HTMLElement | null): void;
}

/**
 * The shadow root that the UI is drawn in. It keeps the page's styles out and its own input in, and holds still under
 * a press, so that nothing moves away between the press and its click. `used` hears of every click.
 */
export function createSurface(parent: HTMLElement, redraw: () => void, used: () => void): Surface {
  const host = element("roomhub-ui" as "div", parent);
  const shadow = host.attachShadow({ mode: "open" });
  element("style", shadow).textContent = css;
  const root = element("div", shadow);
  root.className = "root";
  const focused = () => shadow.activeElement as HTMLElement | null;
  let returning: HTMLElement | null = null;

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
  root.onpointerdown = (event) => {
    event.stopPropagation();
    if (!event.button) holdFor(LONGEST_PRESS_MS);
  };
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => press && holdFor(CLICK_MS), true);
  root.onclick = ({ target, detail }) => {
    // A clicked button that kept the focus would take the game's Space and Enter.
    if (detail && target instanceof HTMLButtonElement && !target.closest(".cover,roomhub-ui")) target.blur();
    used();
    release();
  };
  // Key releases pass, or a key held from before would stick in the game.
  root.onkeydown = (event) => {
    if (!(event.target as Element).matches("nav button") || [" ", "Enter", "Tab"].includes(event.key)) {
      event.stopPropagation();
    }
  };

  return {
    host,
    focused,
    refocus(element) {
      returning = element;
    },
    draw(...children) {
      if (press) return;
      const before = focused();
      root.lang = words.lang;
      patch(root, children);
      returning?.focus();
      returning = null;
      if (before && !focused()) {
        (before.isConnected ? before : root.querySelector<HTMLElement>(".cover"))?.focus({ preventScroll: true });
      }
    },
  };
}
