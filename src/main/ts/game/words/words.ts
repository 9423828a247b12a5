import type { Phrase } from "../api.ts";
import type { PhraseKey } from "./english.ts";

export type Language = Record<PhraseKey, Phrase>;

/** What the page speaks at the moment. */
export interface Words {
  lang: string;
  readonly phrases: Record<string, Phrase>;
}

export let words: Words;

/** game.js and the extras each have a copy of this module, and share the words through this. */
export function useWords(shared: Words): void {
  words = shared;
}

/** The phrase with its placeholders filled in; `n` picks the plural. Empty for one that the page does not have. */
export function t(key: PhraseKey, values: object = {}): string {
  const given = values as Record<string, number>;
  const phrase = words.phrases[key] ?? "";
  const form =
    typeof phrase === "string"
      ? phrase
      : (phrase[new Intl.PluralRules(words.lang).select(given.n as number)] ?? phrase.other);
  return form.replace(/{(\w+)}/g, (whole, name) => `${given[name] ?? whole}`);
}
