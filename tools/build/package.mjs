// Builds what `npm pack` puts into the package. It is left unminified for the user's own bundler.
import { readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { TARGETS } from "./browsers.mjs";
import { cssAsText } from "./css-as-text.mjs";
import { declarations, declarationsOf } from "./declarations.mjs";
import { buildTestEntry } from "./test-entry.mjs";

const OUT = "target/npm";
const source = (name) => `src/main/ts/package/${name}.ts`;
/** Entry points whose own exports say their types. */
const TYPED = ["react"];

await rm(OUT, { recursive: true, force: true });
await build({
  entryPoints: ["room", "game", ...TYPED].map(source),
  outdir: OUT,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  external: ["react"],
  // The entry points then share one client.
  splitting: true,
  format: "esm",
  ...TARGETS.esbuild,
  sourcemap: true,
  define: { PLAIN_SCRIPT: "false" },
  plugins: [cssAsText],
});
await build({
  entryPoints: [source("vite")],
  outfile: `${OUT}/vite.mjs`,
  bundle: true,
  external: ["vite"],
  define: { BROWSER_TARGET: JSON.stringify(TARGETS.oxc.target) },
  platform: "node",
  format: "esm",
  target: "node20",
});
for (const [name, text] of Object.entries(await declarations("./room.mjs"))) {
  await writeFile(`${OUT}/${name}.d.mts`, text);
}
for (const name of [...TYPED, "vite"]) {
  await writeFile(`${OUT}/${name}.d.mts`, declarationsOf(source(name), await readFile(source(name), "utf8")));
}
await buildTestEntry(OUT);
