import { element } from "../screen/page.ts";
import { words } from "../words/words.ts";
import { type Child, patch } from "./dom.ts";
import css from "./ui.css";

/**
 * Makes the shadow root that the UI is drawn in, which keeps the page's styles out and its own input in. `clicked`
 * hears of every click there. Returns the function that draws.
 */
export function createSurface(host: HTMLElement, clicked: () => void): (...children: Child[]) => void {
  const shadow = host.attachShadow({ mode: "open" });
  element("style", shadow).textContent = css;
  const root = element("div", shadow);
  root.className = "root";
  root.onpointerdown = (event) => event.stopPropagation();
  root.onclick = ({ target, detail }) => {
    // A clicked button that kept the focus would take the game's Space and Enter.
    if (detail && target instanceof HTMLButtonElement && !target.closest(".cover,roomhub-ui")) target.blur();
    clicked();
  };
  // Key releases pass, or a key held from before would stick in the game.
  root.onkeydown = (event) => {
    if (!(event.target as Element).matches("nav button") || [" ", "Enter", "Tab"].includes(event.key)) {
      event.stopPropagation();
    }
  };

  return (...children) => {
    const before = shadow.activeElement as HTMLElement | null;
    root.lang = words.lang;
    patch(root, children);
    if (before && !shadow.activeElement) {
      (before.isConnected ? before : root.querySelector<HTMLElement>(".cover"))?.focus({ preventScroll: true });
    }
  };
}
