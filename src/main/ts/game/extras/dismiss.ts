import { listen } from "../screen/lifetime.ts";

/** All that a browser sends for one press, after `pointerdown`. */
const REST_OF_PRESS = ["pointerup", "touchstart", "touchend", "mousedown", "mouseup", "click", "contextmenu"] as const;

/** Offers each press on the game, which lies beside the UI's `host`, to `dismiss`. If that closes something, the game hears nothing of the press. */
export function dismissByPress(host: HTMLElement, dismiss: () => boolean): void {
  let spent = false;
  const swallow = (event: Event) => {
    if (!spent || !event.isTrusted) return;
    event.stopPropagation();
    if (event.type !== "click") return;
    event.preventDefault();
    spent = false;
  };
  const pressed = (event: PointerEvent) => {
    const target = event.target as Node;
    spent = !!host.parentNode?.contains(target) && !host.contains(target) && dismiss();
    swallow(event);
  };
  listen("pointerdown", pressed);
  // A key can click as well.
  listen("keydown", () => (spent = false));
  for (const type of REST_OF_PRESS) listen(type, swallow);
}
