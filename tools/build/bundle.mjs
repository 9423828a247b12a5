// Bundles the scripts that the hub serves, the SDK's and the monitor's, and the one that its referees run in.
import { mkdir, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { minify } from "terser";
import { cssAsText } from "./css-as-text.mjs";

const WEBROOT = "target/classes/webroot";

async function bundle(name, extra = {}) {
  const { outputFiles } = await build({
    entryPoints: [`src/main/ts/${name}/index.ts`],
    outfile: `${WEBROOT}/${name}.js`,
    bundle: true,
    format: "iife",
    target: "es2022",
    minify: true,
    sourcemap: "inline",
    write: false,
    define: { PLAIN_SCRIPT: "true" },
    plugins: [cssAsText],
    ...extra,
  });
  // A second pass takes another 4% off the gzipped size.
  const sourceMap = { content: "inline", url: `${name}.js.map`, includeSources: true };
  const { code, map } = await minify(outputFiles[0].text, { ecma: 2020, compress: { passes: 2 }, sourceMap });
  await mkdir(WEBROOT, { recursive: true });
  // The last line is a comment, which would swallow code that is put after it.
  await writeFile(`${WEBROOT}/${name}.js`, `${code}\n`);
  await writeFile(`${WEBROOT}/${name}.js.map`, map);
}

const exportToNode = 'if(typeof module=="object"&&module)module.exports=globalThis.tickcli;';
await Promise.all([
  bundle("room", { footer: { js: exportToNode } }),
  bundle("game"),
  bundle("qr", { entryPoints: ["src/main/ts/game/ui/qr.ts"], globalName: "roomhubQr" }),
  // Outside webroot, which the public port serves.
  build({
    entryPoints: ["src/main/ts/monitor/index.ts"],
    outfile: "target/classes/monitor/monitor.js",
    bundle: true,
    target: "es2022",
  }),
  build({
    entryPoints: ["src/main/ts/referee/index.ts"],
    outfile: "target/classes/referee/runtime.js",
    bundle: true,
    platform: "node",
    target: "node20",
  }),
]);
