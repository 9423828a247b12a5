import type { Identity, Verdict } from "../../room/api.ts";
import type { Activity } from "../contract.ts";
import { fromTemplate, part, setText, shorten } from "../dom.ts";

const MAX_ENTRIES = 200;

interface Entry {
  readonly texts: Readonly<Record<"who" | "what" | "data", string>>;
  readonly color: string;
  outcome: "effect" | "waiting" | "accepted" | "refused";
  reason?: string;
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

  add({ kind, from, name, data }: Activity, sender: Identity | undefined): (verdict: Verdict) => void {
    const texts = { who: sender?.name ?? (from || "Referee"), what: shorten(String(name), 64), data: asText(data) };
    const entry: Entry = { texts, color: sender?.color ?? "", outcome: kind === "effect" ? "effect" : "waiting" };
    if (this.#entries.push(entry) > MAX_ENTRIES) this.#entries.shift()?.row?.remove();
    return ({ ok, reason }) => {
      entry.outcome = ok ? "accepted" : "refused";
      entry.reason = reason;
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
      setText(verdict, entry.reason ? `${entry.outcome}: ${entry.reason}` : entry.outcome);
      verdict.className = entry.outcome;
    }
  }

  clear(): void {
    this.#entries = [];
    this.#list.replaceChildren();
  }
}
