// Puts each English phrase of game.js where it is used, so that gzip pays for its key once rather than twice.
import { transform } from "esbuild";

const TABLE = /\/words\/english\.ts$/;
/** The first argument of a call of `t`: a key, or a choice between keys, with brackets one deep. */
const KEYS = /(?<![\w.])t\((?:[^,()]|\([^()]*\))*/g;

/** Takes the bundle's sources by path, and changes them in place. */
export async function inlinePhrases(sources) {
  const table = [...sources.keys()].find((path) => TABLE.test(path));
  if (!table) return;
  const { code } = await transform(sources.get(table), { loader: "ts" });
  const { ENGLISH } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const left = { ...ENGLISH };
  const withPhrase = (literal, key) => {
    if (typeof ENGLISH[key] !== "string") return literal;
    delete left[key];
    return JSON.stringify(`${key}|${ENGLISH[key]}`);
  };
  for (const [path, text] of sources) {
    sources.set(
      path,
      text.replace(KEYS, (call) => call.replace(/"(\w+)"/g, withPhrase)),
    );
  }
  sources.set(table, `export const ENGLISH = ${JSON.stringify(left)};`);
}
