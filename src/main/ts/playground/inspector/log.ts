import type { Identity, Verdict } from "../../room/api.ts";
import type { Happening } from "../contract.ts";
import { fromTemplate, part, shorten } from "../dom.ts";

const MAX_ENTRIES = 200;

interface Entry {
  readonly texts: Readonly<Record<"who" | "what" | "data", string>>;
  readonly color: string;
  verdict: string;
  row?: HTMLElement;
}

function asText(data: unknown): string {
  try {
    return shorten(JSON.stringify(data) ?? "", 200);
  } catch {
    return "(not JSON)";
  }
}

/** The latest actions and effects, newest first. Rows are made in `draw`, so a flood costs few of them. */
export class Log {
  readonly #list = part("log");
  #entries: Entry[] = [];

  add({ kind, from, name, data }: Happening, sender: Identity | undefined): (verdict: Verdict) => void {
    const texts = { who: sender?.name ?? from, what: shorten(String(name), 64), data: asText(data) };
    const entry: Entry = { texts, color: sender?.color ?? "", verdict: kind === "effect" ? "effect" : "waiting" };
    if (this.#entries.push(entry) > MAX_ENTRIES) this.#entries.shift()?.row?.remove();
    return ({ ok, reason }) => {
      entry.verdict = ok ? "accepted" : `refused${reason ? `: ${reason}` : ""}`;
    };
  }

  draw(): void {
    for (const entry of this.#entries) {
      if (!entry.row) {
        entry.row = fromTemplate("entry", entry.texts);
        entry.row.style.setProperty("--player", entry.color);
        this.#list.prepend(entry.row);
      }
      const verdict = part("verdict", entry.row);
      if (verdict.textContent === entry.verdict) continue;
      verdict.textContent = entry.verdict;
      verdict.className = entry.verdict.replace(/:.*/s, "");
    }
  }

  clear(): void {
    this.#entries = [];
    this.#list.replaceChildren();
  }
}
