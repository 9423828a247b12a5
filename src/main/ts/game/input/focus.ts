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

/** Tells a control that was clicked from one that the keyboard reached. `:focus-visible` forgets at the first key. */
export class Focus {
  #clickPath: EventTarget[] = [];

  constructor() {
    addEventListener("pointerdown", (event) => (this.#clickPath = event.composedPath()), true);
  }

  /** The focus is where a pointer left it, on a control or through its label. */
  get clicked(): boolean {
    const element = focused();
    return (
      element !== document.body &&
      this.#clickPath.some((part) => part === element || (part as HTMLLabelElement).control === element)
    );
  }

  /** The key is text, or works a control that the keyboard reached. */
  takes({ key }: KeyboardEvent): boolean {
    const controls = /^( |Enter)$/.test(key) ? PRESSED : /^(Arrow|Page|Home|End)/.test(key) && MOVED;
    return typing() || (!!controls && !this.clicked && !!focused()?.matches(controls));
  }

  tabbed(): void {
    this.#clickPath = [];
  }
}
