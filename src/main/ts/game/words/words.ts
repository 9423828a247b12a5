import type { Phrase } from "../api.ts";
import type { PhraseKey } from "./english.ts";

export type Language = Record<PhraseKey, Phrase>;

/** What the page speaks at the moment. */
export interface Words {
  lang: string;
  readonly phrases: Record<string, Phrase>;
  /** Resolves once there are words to show. */
  readonly ready: Promise<void>;
}

export let words: Words;

/** game.js and the extras each have a copy of this module, and share the words through this. */
export function useWords(shared: Words): void {
  words = shared;
}

/** The phrase with its placeholders filled in; `n` picks the plural. Empty for one that the page does not have. */
export function t(key: PhraseKey, values: object = {}): string {
  const given = values as Record<string, number>;
  // In game.js the build has put the English phrase after the key. A failure may have no code to serve as one.
  const [name, english = ""] = `${key}`.split("|") as [string, string?];
  const phrase = words.phrases[name] ?? english;
  const form =
    typeof phrase === "string"
      ? phrase
      : (phrase[new Intl.PluralRules(words.lang).select(given.n as number)] ?? phrase.other);
  return form.replace(/{(\w+)}/g, (whole, field) => `${given[field] ?? whole}`);
}
