import { optionIn } from "../../common/source-text.ts";
import type { ScreenHandle } from "../contract.ts";
import type { MissingFiles } from "./missing-files.ts";
import { fileOf, isAuthors, NOWHERE, type Place, placeOfKey, placeOfName, placesIn } from "./sources.ts";

/** In the words of Chromium and Firefox. */
const FAILED_IMPORT = /dynamically imported module: (\S+)/;
const BARE_IMPORT = /specifier,? ["'“](.+?)["'”]/;

/** The SDK throws many of an author's mistakes, so the place to show is the first one outside it. */
async function placeOf(message: string, stack: readonly Place[]): Promise<Place | undefined> {
  const option = optionIn(message);
  if (option) return placeOfKey(option, stack);
  const [, specifier] = BARE_IMPORT.exec(message) ?? [];
  return specifier ? placeOfName((name) => name === specifier, stack) : stack[0];
}

export function reportErrors(handle: ScreenHandle, files: MissingFiles): void {
  const report = async (error: unknown, otherwise: string, told = NOWHERE) => {
    const message = error instanceof Error ? `${error}` : otherwise;
    const [, imported] = FAILED_IMPORT.exec(message) ?? [];
    if (imported) return files.didNotLoad(imported, true);
    const stack = [...placesIn(error instanceof Error ? error.stack : ""), told].filter(isAuthors);
    handle.failed({ message, ...((await placeOf(message, stack)) ?? NOWHERE) });
  };
  const onError = (event: Event) => {
    if (event instanceof ErrorEvent) {
      // A syntax error has no stack, and only the event knows its place.
      report(event.error, event.message, { url: event.filename && fileOf(event.filename), line: event.lineno });
    } else {
      const { src, href, type } = event.target as { src?: string; href?: unknown; type?: string };
      const address = src ?? (href instanceof SVGAnimatedString ? href.baseVal : `${href ?? ""}`);
      if (address || type === "module") files.didNotLoad(address, type === "module");
    }
  };
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason, `A promise was rejected: ${String(reason)}`));
}

// The SDK's own frames may come before the author's.
Object.assign(Error, { stackTraceLimit: 200 });
