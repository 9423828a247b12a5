// Puts each English phrase of game.js where it is used, so that gzip pays for its key once rather than twice.
import { transform } from "esbuild";

const TABLE = /\/words\/english\.ts$/;
/** The first argument of a call of `t`: a key, or a choice between keys, with brackets one deep. */
const KEYS = /(?<![\w.])t\((?:[^,()]|\([^()]*\))*/g;

/** Takes the bundle's sources by path, and changes them in place. */
export async function inlinePhrases(sources) {
  const table = [...sources.keys()].find((path) => TABLE.test(path));
  if (!table) return;
  const { code } = await transform(sources.get(table).original, { loader: "ts" });
  const { ENGLISH } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const left = { ...ENGLISH };
  for (const source of sources.values()) {
    for (const call of source.original.matchAll(KEYS)) {
      for (const { 0: literal, 1: key, index } of call[0].matchAll(/"(\w+)"/g)) {
        if (typeof ENGLISH[key] !== "string") continue;
        delete left[key];
        const start = call.index + index;
        source.update(start, start + literal.length, JSON.stringify(`${key}|${ENGLISH[key]}`));
      }
    }
  }
  const source = sources.get(table);
  source.update(0, source.original.length, `export const ENGLISH = ${JSON.stringify(left)};`);
}
