import { listen } from "../screen/lifetime.ts";

const NOT_TEXT = /button|checkbox|color|file|image|radio|range|reset|submit/;
const PRESSED = "button,a,summary,input,select,[role=button]";
const MOVED = "input:not([type=checkbox],[type=button],[type=submit]),select,[role=slider]";

export function isTextField(element: Element | null): boolean {
  return !!element?.matches?.(":read-write") && !NOT_TEXT.test((element as HTMLInputElement).type);
}

function focused(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export const typing = () => isTextField(focused());

/**
 * Tells a pointer's user from a keyboard's, wherever the focus has gone since, as when a dialog closes.
 * `:focus-visible` forgets at the first key.
 */
export class Focus {
  #byPointer = false;

  constructor() {
    listen("pointerdown", () => (this.#byPointer = true));
  }

  /** The focus is on a control, and Tab has not moved it since the last click. */
  get clicked(): boolean {
    return this.#byPointer && focused() !== document.body;
  }

  /** The key is text, or works a control that the keyboard reached. */
  takes({ key }: KeyboardEvent): boolean {
    const controls = /^( |Enter)$/.test(key) ? PRESSED : /^(Arrow|Page|Home|End)/.test(key) && MOVED;
    return typing() || (!!controls && !this.clicked && !!focused()?.matches(controls));
  }

  tabbed(): void {
    this.#byPointer = false;
  }
}
