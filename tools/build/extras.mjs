// Builds what the jar needs besides the SDK: the gallery's form, the playground, a new game's declarations, and three.js for Marbles.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { TARGETS } from "./browsers.mjs";
import { standaloneDeclarations } from "./declarations.mjs";

const CLASSES = "target/classes";
const MARBLES = "webroot/games/marbles";

await build({
  entryPoints: { gallery: "src/main/ts/gallery/index.ts" },
  outdir: `${CLASSES}/webroot`,
  bundle: true,
  ...TARGETS.esbuild,
});

// Outside webroot, which every hub serves.
await build({
  entryPoints: { playground: "src/main/ts/playground/index.ts", probe: "src/main/ts/playground/probe/index.ts" },
  outdir: `${CLASSES}/playground`,
  bundle: true,
  ...TARGETS.esbuild,
});

await mkdir(`${CLASSES}/new-game`, { recursive: true });
await writeFile(`${CLASSES}/new-game/roomhub.d.ts`, await standaloneDeclarations());

// The list that gives the game its types also says which parts of the library to keep.
await build({
  stdin: { contents: await readFile(`src/main/resources/${MARBLES}/three.d.ts`, "utf8"), resolveDir: "." },
  outfile: `${CLASSES}/${MARBLES}/three.js`,
  bundle: true,
  format: "esm",
  ...TARGETS.esbuild,
  minify: true,
});
await copyFile("node_modules/three/LICENSE", `${CLASSES}/${MARBLES}/three.LICENSE.txt`);
