// Builds scripts as small as they can be, with source maps. docs/architecture.md lists the passes.
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import remapping from "@jridgewell/remapping";
import { build } from "esbuild";
import MagicString from "magic-string";
import { minifySync } from "rolldown/utils";
import { minify } from "terser";
import { arrowsForCallees, gather, refine } from "./arrange.mjs";
import { TARGETS } from "./browsers.mjs";
import { chooseNames } from "./choose-names.mjs";
import { cssAsText } from "./css-as-text.mjs";
import { inlinePhrases } from "./inline-phrases.mjs";
import { shortNames } from "./short-names.mjs";

const COMMON = {
  bundle: true,
  format: "iife",
  ...TARGETS.esbuild,
  write: false,
  plugins: [cssAsText],
};

async function sourcePaths(options) {
  const { metafile } = await build({ ...COMMON, ...options, metafile: true });
  return Object.keys(metafile.inputs).filter((path) => path.endsWith(".ts"));
}

async function bundle(options, { renames, sources }) {
  function load({ path }) {
    const source = sources.get(path);
    const map = source.generateMap({ source: basename(path), hires: "boundary" });
    return { contents: `${source}\n//# sourceMappingURL=${map.toUrl()}`, loader: "ts" };
  }
  const editedSources = { name: "edited-sources", setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) };
  const { outputFiles } = await build({
    ...COMMON,
    ...options,
    minify: true,
    charset: "utf8",
    sourcemap: "external",
    mangleProps: new RegExp(`^(${Object.keys(renames).join("|")})$`),
    mangleCache: renames,
    // A field without a value then takes no code.
    tsconfigRaw: { compilerOptions: { strict: true, useDefineForClassFields: false } },
    plugins: [cssAsText, editedSources],
  });
  const [map, code] = outputFiles.map(({ text }) => text);
  return { code, map };
}

function terser(code) {
  return minify(code, {
    ...TARGETS.terser,
    compress: { passes: 2, lhs_constants: false },
    sourceMap: true,
  });
}

function oxc(code) {
  const { errors, ...result } = minifySync("bundle.js", code, { compress: TARGETS.oxc, sourcemap: true });
  if (errors.length) throw new Error(errors[0].message);
  return result;
}

/** A page without a charset reads a script in its own encoding. Other characters are only in strings. */
function toAscii(code) {
  const edited = new MagicString(code);
  edited.replaceAll(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return { code: edited.toString(), map: edited.generateMap({ hires: "boundary" }) };
}

async function shrink(options, names) {
  const { outfile } = options;
  await inlinePhrases(names.sources);
  let { code, map: first } = await bundle(options, names);
  const maps = [first];
  const rename = (code) => chooseNames(code, names.apart);
  for (const pass of [terser, arrowsForCallees, gather, oxc, rename, refine, toAscii]) {
    const result = await pass(code);
    code = result.code;
    maps.unshift(result.map);
  }
  const map = remapping(maps, () => null);
  map.file = basename(outfile);
  // As they were written, with their private names.
  map.sourcesContent = map.sources.map((path) => readFileSync(resolve(dirname(outfile), path), "utf8"));
  return [
    // The last line is a comment, which would swallow code that is put after it.
    { path: outfile, text: `${code}\n//# sourceMappingURL=${map.file}.map\n` },
    { path: `${outfile}.map`, text: map.toString() },
  ];
}

/** Takes esbuild's options for each script, and gives the `path` and `text` of each file to write. */
export async function smallScripts(scripts) {
  const names = shortNames(await Promise.all(scripts.map(sourcePaths)));
  return (await Promise.all(scripts.map((options, at) => shrink(options, names[at])))).flat();
}
