import { listen } from "../screen/lifetime.ts";
import { isComposing } from "../ui/controls.ts";

/** A press that follows the last one sooner than this was begun before anything new could be read. */
const DOUBLE_MS = 500;
/** A press whose end the page never hears of must not leave the shield up. */
const LONGEST_PRESS_MS = 5000;
/** How far, in pixels, the second press of a pair may land from the first. */
const MOUSE_REACH = 10;
const FINGER_REACH = 32;

/** The game's own content on the card counts too, which is not in the shadow root. */
const isOnUi = (shadow: ShadowRoot, event: Event) => event.composedPath().includes(shadow);

const controlOf = (target: unknown) => (target instanceof Element && target.closest("button,a,input")) || null;

interface Press {
  readonly x: number;
  readonly y: number;
  readonly reach: number;
  readonly onGame: boolean;
  /** The control of the UI that was pressed, if any. */
  readonly control: Element | null;
  /** A switch that has changed its label is another control. */
  readonly label: string | null | undefined;
}

/**
 * Keeps the second tap of a pair from whatever has come under the finger since the first: for a moment a clear shield
 * lies on that spot. Where the card has replaced a game that was being tapped, it lies on all of it.
 * Returns the function to call after each redraw.
 */
export function shieldSecondTaps(shadow: ShadowRoot): () => void {
  const shield = shadow.appendChild(document.createElement("div"));
  shield.className = "shield";
  shield.hidden = true;
  // The focus stays where the first tap has put it.
  shield.onmousedown = (event) => event.preventDefault();
  // A phone would otherwise hand the tap to the nearest thing that takes clicks.
  shield.onclick = shield.onpointerdown = (event) => event.stopPropagation();
  let press: Press | null = null;
  let timer = 0;

  function place(): void {
    shield.hidden = true;
    if (!press) return;
    const { x, y, onGame, control, label } = press;
    const isCovered = onGame && !!shadow.querySelector(".cover");
    if (!isCovered) {
      const now = controlOf(shadow.elementFromPoint(x, y));
      if ((shadow.contains(now) ? now : null) === control && control?.textContent === label) return;
    }
    const reach = isCovered ? innerWidth + innerHeight : press.reach;
    shield.style.cssText = `left:${x - reach}px;top:${y - reach}px;padding:${reach}px`;
    shield.hidden = false;
  }

  function forget(): void {
    press = null;
    place();
  }

  function forgetAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(forget, ms);
  }

  const pressed = (event: PointerEvent) => {
    const { x, y, pointerType } = event;
    const target = event.composedPath()[0] as Node;
    if (target !== shield) {
      const onGame = !isOnUi(shadow, event);
      const reach = pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
      const control = shadow.contains(target) ? controlOf(target) : null;
      press = { x, y, reach, onGame, control, label: control?.textContent };
      shield.hidden = true;
    }
    forgetAfter(LONGEST_PRESS_MS);
  };
  listen("pointerdown", pressed);
  listen("pointerup", () => forgetAfter(DOUBLE_MS));
  listen("pointercancel", forget);
  return place;
}

/** The same for the keyboard: a held or doubled Enter or Space does not reach what the first has moved the focus to. */
export function ignoreSecondKeys(shadow: ShadowRoot): void {
  let last: { readonly target: unknown; at: number } | null = null;
  const keyDown = (event: KeyboardEvent) => {
    const { key, repeat, timeStamp } = event;
    const target = event.composedPath()[0] as Node;
    if ((key !== "Enter" && key !== " ") || isComposing(event)) last = null;
    else if (
      shadow.contains(target) &&
      last &&
      (target === last.target ? repeat && target.nodeName === "BUTTON" : repeat || timeStamp - last.at < DOUBLE_MS)
    ) {
      last.at = timeStamp;
      event.preventDefault();
      event.stopPropagation();
    } else last = { target, at: timeStamp };
  };
  listen("keydown", keyDown);
  // Typing, pasting or pointing shows that the player has seen what is there now.
  for (const type of ["input", "pointerdown"] as const) listen(type, () => (last = null));
}
