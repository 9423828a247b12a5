// The author's files that this screen has loaded, and places in them.
import { lineAt, lineOfKey, withoutComments } from "../../common/source-text.ts";
import type { GameError } from "../contract.ts";

export type Place = Pick<GameError, "url" | "line">;

export const NOWHERE: Place = { url: "", line: 0 };

const MAX_FILES = 300;
const IN_STACK = /(https?:\/\/\S+?):(\d+):\d+/g;
const QUOTED = /"([^"\n]+)"|'([^'\n]+)'|`([^`\n]+)`/g;
/** In a style or in markup, which may itself be in quotes. */
const LINKED = /(?:url\(|\b(?:src|href)=)["']?([^\s"'`<>)]+)/g;

/** Which the game's hooks do not see. */
export const plainFetch = fetch.bind(window);

/** Without its query or hash. Empty for what is no address. */
export function fileOf(address: string | URL, base = document.baseURI): string {
  try {
    return new URL(address, base).href.replace(/[?#].*/, "");
  } catch {
    return "";
  }
}

const libraries = new Set<string>();
const files = new Set([fileOf(location.href)]);

/** The script that is running is Roomhub's, whatever a game calls its own. */
export function noteLibrary(): void {
  const script = document.currentScript as HTMLScriptElement | null;
  if (script?.src) libraries.add(fileOf(script.src));
}

const isLibrary = (url: string) => libraries.has(url) || url.endsWith("/roomhub-extras.js");

export function noteLoaded(url: string): void {
  if (/\.(m?js|css|json)$/.test(url) && files.size < MAX_FILES) files.add(url);
}

export const isAuthors = ({ url }: Place): boolean => !!url && !isLibrary(url);

/** The author's part of a stack, from the inside out. */
export const placesIn = (stack: string | undefined): Place[] =>
  [...`${stack}`.matchAll(IN_STACK)]
    .map(([, url = "", line]) => ({ url: fileOf(url), line: Number(line) }))
    .filter(isAuthors);

const texts = new Map<string, Promise<string>>();

function textOf(url: string): Promise<string> {
  const text =
    texts.get(url) ??
    plainFetch(url)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
  texts.set(url, text);
  return text;
}

/** Those of `first`, and then all others. */
function readAll(first: readonly Place[]): Promise<(readonly [url: string, text: string])[]> {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => fileOf(name));
  loaded.forEach(noteLoaded);
  const urls = [...new Set([...first.map(({ url }) => url), ...files])];
  const own = urls.filter((url) => url.startsWith(`${location.origin}/`) && !isLibrary(url));
  return Promise.all(own.map(async (url) => [url, await textOf(url)] as const));
}

/** Where that key is written: in the call that took it, or else in an object that was made elsewhere. */
export async function placeOfKey(key: string, stack: readonly Place[]): Promise<Place | undefined> {
  const [call] = stack;
  for (const [url, text] of await readAll(stack)) {
    const line = lineOfKey(text, key, url === call?.url ? call.line : 0);
    if (line) return { url, line };
  }
  return call;
}

/** Where a name that `fits` is written, which says more than the line of a loader. A computed one has only its stack. */
export async function placeOfName(
  fits: (name: string, inFile: string) => boolean,
  stack: readonly Place[] = [],
): Promise<Place | undefined> {
  const mentions = (await readAll(stack)).flatMap(([url, text]) => {
    const code = withoutComments(text);
    const names = [...code.matchAll(QUOTED), ...code.matchAll(LINKED)].filter((found) =>
      fits(found.slice(1).join(""), url),
    );
    return names.map(({ index }) => ({ url, line: lineAt(code, index) }));
  });
  const isOnStack = ({ url, line }: Place) => stack.some((call) => call.url === url && call.line === line);
  return mentions.find(isOnStack) ?? mentions[0] ?? stack[0];
}
