import type { GameOptions } from "./api.ts";
import { loadLanguage } from "./on-demand.ts";
import { LANGUAGES } from "./words/choose.ts";
import { ENGLISH } from "./words/english.ts";
import { useWords, words } from "./words/words.ts";

/** How long a page shows no words at all rather than English ones. */
const PATIENCE_MS = 2000;

/** Sets the page's words. A language that comes after they are `ready` still takes over, and `changed` is told. */
export function speak(lang: string, { text, hub }: GameOptions, changed: () => void): void {
  const hasScript = LANGUAGES.indexOf(lang) > 0;
  const ready = new Promise<void>((resolve) => {
    if (!hasScript) return resolve();
    setTimeout(resolve, PATIENCE_MS);
    loadLanguage(lang, hub)
      .then(({ phrases }) => {
        words.lang = lang;
        Object.assign(words.phrases, phrases, text);
        changed();
      })
      .then(resolve, resolve);
  });
  useWords({ lang: hasScript ? "en" : lang, phrases: { ...ENGLISH, ...text }, ready });
}
