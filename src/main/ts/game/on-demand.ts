// The scripts beside game.js. docs/lobby.md says what is in each.
import type { Phrase } from "./api.ts";
import { loadScript } from "./screen/load-script.ts";

declare const roomhubExtras: typeof import("./extras/index.ts");
declare const roomhubLanguage: { readonly phrases: Record<string, Phrase> };

export const loadExtras = (hub: string | null | undefined): Promise<typeof roomhubExtras> =>
  PLAIN_SCRIPT ? loadScript("roomhub-extras.js", hub, () => roomhubExtras) : import("./extras/index.ts");

export const loadLanguage = (lang: string, hub: string | null | undefined): Promise<typeof roomhubLanguage> =>
  PLAIN_SCRIPT
    ? loadScript(`roomhub-${lang}.js`, hub, () => roomhubLanguage)
    : import("./words/bundled.ts").then(({ importLanguage }) => importLanguage(lang));
