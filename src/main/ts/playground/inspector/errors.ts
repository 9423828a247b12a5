import type { GameError } from "../contract.ts";
import { fromTemplate, part, setText, shorten } from "../dom.ts";
import type { RefereeStatus, Report } from "../referee.ts";

/** The first errors are the causes, so later ones are the ones left out. */
const MAX_ERRORS = 30;
const MAX_MESSAGE = 500;
const MAX_SOURCE = 200;

interface Entry {
  readonly row: HTMLElement;
  readonly screens: Set<number>;
  onReferee: boolean;
}

export const placeOf = (file: string, line: number): string => file && file + (line ? `:${line}` : "");

const fileAt = (url: string) => (url ? url.replace(/^.*?\/games\/dev\//, "").replace(/(^|\/)$/, "$1index.html") : "");

async function sourceLine({ url, line }: GameError): Promise<string> {
  if (!line || !url.startsWith(`${location.origin}/`)) return "";
  const text = await (await fetch(url)).text();
  const written = text.split("\n")[line - 1]?.replace(/<script src="[./]*playground\/probe\.js"><\/script>/, "");
  return written?.trim() ?? "";
}

function showWhere({ row, screens, onReferee }: Entry): void {
  const numbers = [...screens].sort((a, b) => a - b).join(", ");
  const where = [onReferee && "referee", numbers && `${screens.size > 1 ? "screens" : "screen"} ${numbers}`];
  setText(part("where", row), where.filter(Boolean).join(" and "));
}

/** The errors of every screen and of the referee. One that several of them share is listed once. */
export class Errors {
  readonly #list = part("errors");
  readonly #seen = new Map<string, Entry>();
  readonly #problem = fromTemplate("error", { where: "referee" });

  add(failure: GameError, screen: number): void {
    const entry = this.#entry(placeOf(fileAt(failure.url), failure.line), failure.message, () => sourceLine(failure));
    if (!entry) return;
    entry.screens.add(screen);
    showWhere(entry);
  }

  addOfReferee({ file, line, text, source }: Report): void {
    const entry = this.#entry(placeOf(file, line), text, async () => source);
    if (!entry) return;
    entry.onReferee = true;
    showWhere(entry);
  }

  /** A referee.js that does not load comes first, for as long as that is so. */
  drawProblem(status: RefereeStatus | null): void {
    if (!status?.problem) {
      this.#problem.remove();
      return;
    }
    const { file, line, text, source } = status.problem;
    const outcome = status.playable ? "the last good one is in force" : "nobody can join the game";
    const texts = {
      place: placeOf(file, line) || "referee.js",
      message: shorten(text, MAX_MESSAGE),
      source: shorten(source, MAX_SOURCE),
      outcome: `The referee does not load, so ${outcome}.`,
    };
    for (const [name, value] of Object.entries(texts)) setText(part(name, this.#problem), value);
    if (!this.#problem.isConnected) this.#list.prepend(this.#problem);
  }

  clear(): void {
    this.#seen.clear();
    this.#list.replaceChildren();
  }

  #entry(place: string, text: string, source: () => Promise<string>): Entry | undefined {
    const message = shorten(text, MAX_MESSAGE);
    const key = `${place} ${message}`;
    if (!this.#seen.has(key) && this.#seen.size < MAX_ERRORS) {
      const row = this.#list.appendChild(fromTemplate("error", { message, place }));
      this.#seen.set(key, { row, screens: new Set(), onReferee: false });
      source().then(
        (written) => setText(part("source", row), shorten(written, MAX_SOURCE)),
        () => {}, // the place is still shown
      );
    }
    return this.#seen.get(key);
  }
}
