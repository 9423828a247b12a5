// Finds in an author's file the line of a mistake that no stack points at. It reads as a person skims, and parses nothing.

const COMMENT_OR_TEXT = /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|(?<!:)\/\/.*|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->/g;
const TOKEN = /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|[\p{L}\p{N}_$]+|\S/gu;
const ABOUT_AN_OPTION = /has no option "([^"]+)"|: "([^"]+)" (?:must be|cannot go|goes beside)/;

export const lineAt = (text: string, position: number): number =>
  text.slice(0, Math.max(0, position)).split("\n").length;

/** Every line stays where it is. */
export const withoutComments = (source: string): string =>
  source.replace(COMMENT_OR_TEXT, (found, quote) => (quote ? found : found.replace(/.+/g, " ")));

/** The option that an error of the SDK's is about, if any. */
export function optionIn(message: string): string | undefined {
  const [, unknown, wrong] = ABOUT_AN_OPTION.exec(message) ?? [];
  return unknown ?? wrong;
}

/**
 * The line where an object has that key, or 0. One inside the brackets that open on `callLine` comes first, and then
 * the one that is nested least, since a callback's body may use the same word.
 */
export function lineOfKey(source: string, key: string, callLine = 0): number {
  const code = withoutComments(source);
  const tokens = [...code.matchAll(TOKEN)];
  const open: { bracket: string; line: number }[] = [];
  let best = { line: 0, rank: Infinity };
  let [line, counted] = [1, 0];
  for (const [at, { 0: token, index }] of tokens.entries()) {
    line += lineAt(code.slice(counted, index), Infinity) - 1;
    counted = index;
    if (/^[([{]$/.test(token)) open.push({ bracket: token, line });
    else if (/^[)\]}]$/.test(token)) open.pop();
    else if (token.replace(/^["']|["']$/g, "") === key && open.at(-1)?.bracket === "{") {
      const isKey = /^([{,]|async)$/.test(`${tokens[at - 1]?.[0]}`) && /^[:(,}]/.test(`${tokens[at + 1]?.[0]}`);
      const rank = open.length + (open.some((outer) => outer.line === callLine) ? 0 : tokens.length);
      if (isKey && rank < best.rank) best = { line, rank };
    }
  }
  return best.line;
}
