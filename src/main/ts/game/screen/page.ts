export function element<K extends keyof HTMLElementTagNameMap>(tag: K, parent: ParentNode | null, style = "") {
  const made = document.createElement(tag);
  made.style.cssText = style;
  parent?.append(made);
  return made;
}

/** A game's script may run in the head, before there is a body. */
export function whenBodyExists(run: () => void): void {
  if (document.body) run();
  else addEventListener("DOMContentLoaded", run, { once: true });
}

/** The element that fills the window and holds the board, the touch controls and the card. */
export function createStage(): HTMLElement {
  const style =
    "all:initial;position:fixed;inset:0;overflow:hidden;background:#0b0e17;color:#eef1f8;" +
    "font:16px system-ui,sans-serif;-webkit-tap-highlight-color:transparent;";
  // No rule of the page's may move or hide it.
  return element("div", null, style.replaceAll(";", "!important;"));
}

/** Gives a bare page what a phone and a screen reader need. Returns what takes back that which would mislead the next game. */
export function completePage(title: string, lang: string, board: HTMLElement): () => void {
  if (!document.querySelector("meta[name=viewport]")) {
    const viewport = element("meta", document.head);
    viewport.name = "viewport";
    viewport.content = "width=device-width,initial-scale=1,viewport-fit=cover";
  }
  if (!document.querySelector("main,[role=main]")) board.role = "main";
  const root = document.documentElement;
  const givenTitle = !document.title && title;
  const givenLang = !root.lang && lang;
  document.title ||= title;
  root.lang ||= lang;
  return () => {
    if (document.title === givenTitle) document.title = "";
    if (root.lang === givenLang) root.lang = "";
  };
}
