import type { GameError } from "../contract.ts";
import { fromTemplate, part, setText, shorten } from "../dom.ts";

/** The first errors are the causes, so later ones are the ones left out. */
const MAX_ERRORS = 30;

function placeOf({ url, line }: GameError): string {
  const file = url.replace(/^.*?\/games\/dev\//, "").replace(/(^|\/)$/, "$1index.html");
  return url && file + (line ? `:${line}` : "");
}

async function sourceLine({ url, line }: GameError): Promise<string> {
  if (!line || !url.startsWith(`${location.origin}/`)) return "";
  const text = await (await fetch(url)).text();
  const written = text.split("\n")[line - 1]?.replace(/<script src="[./]*playground\/probe\.js"><\/script>/, "");
  return shorten(written?.trim() ?? "", 200);
}

/** Every screen's errors. One that several screens share is listed once. */
export class Errors {
  readonly #list = part("errors");
  readonly #seen = new Map<string, { readonly row: HTMLElement; readonly screens: Set<number> }>();

  add(failure: GameError, screen: number): void {
    const [message, place] = [shorten(failure.message, 500), placeOf(failure)];
    const key = `${place} ${message}`;
    if (!this.#seen.has(key) && this.#seen.size < MAX_ERRORS) {
      const row = this.#list.appendChild(fromTemplate("error", { message, place }));
      this.#seen.set(key, { row, screens: new Set() });
      sourceLine(failure).then(
        (text) => setText(part("source", row), text),
        () => {}, // the place is still shown
      );
    }
    const entry = this.#seen.get(key);
    if (!entry) return;
    const screens = [...entry.screens.add(screen)].sort((a, b) => a - b);
    setText(part("where", entry.row), `${screens.length > 1 ? "screens" : "screen"} ${screens.join(", ")}`);
  }

  clear(): void {
    this.#seen.clear();
    this.#list.replaceChildren();
  }
}
