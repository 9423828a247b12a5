import type { Language } from "./words.ts";

/** For the npm package. It has a file of its own, since the pattern would draw every language into game.js. */
export const importLanguage = (lang: string): Promise<{ phrases: Language }> => import(`./languages/${lang}.ts`);
