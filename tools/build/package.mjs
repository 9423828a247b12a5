// Builds what `npm pack` puts into the package. It is left unminified for the user's own bundler.
import { rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { cssAsText } from "./css-as-text.mjs";
import { declarations } from "./declarations.mjs";

const OUT = "target/npm";

await rm(OUT, { recursive: true, force: true });
await build({
  entryPoints: ["src/main/ts/package/room.ts", "src/main/ts/package/game.ts"],
  outdir: OUT,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  // Both entry points then share one client.
  splitting: true,
  format: "esm",
  target: "es2022",
  sourcemap: true,
  define: { PLAIN_SCRIPT: "false" },
  plugins: [cssAsText],
});
for (const [name, text] of Object.entries(await declarations("./room.mjs"))) {
  await writeFile(`${OUT}/${name}.d.mts`, text);
}
