// Bundles the scripts that the hub serves, the SDK's and the monitor's, and the one that its referees run in.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { TARGETS } from "./browsers.mjs";
import { cssAsText } from "./css-as-text.mjs";
import { smallScripts } from "./small-scripts.mjs";

const WEBROOT = "target/classes/webroot";

async function sdk() {
  const exportToNode = 'if(typeof module=="object"&&module)module.exports=globalThis.tickcli;';
  const scripts = [{ name: "room", footer: { js: exportToNode } }, { name: "game" }].map(({ name, ...rest }) => ({
    entryPoints: [`src/main/ts/${name}/index.ts`],
    outfile: `${WEBROOT}/${name}.js`,
    define: { PLAIN_SCRIPT: "true" },
    ...rest,
  }));
  await mkdir(WEBROOT, { recursive: true });
  for (const { path, text } of await smallScripts(scripts)) await writeFile(path, text);
}

/** Its members keep their names, since game.js knows them. */
function onDemand(source, name, globalName, options) {
  return build({
    entryPoints: [`src/main/ts/game/${source}`],
    outfile: `${WEBROOT}/${name}`,
    globalName,
    bundle: true,
    ...TARGETS.esbuild,
    minify: true,
    define: { PLAIN_SCRIPT: "true" },
    sourcemap: true,
    plugins: [cssAsText],
    ...options,
  });
}

/** They stay ASCII, with escapes, since a site that has copies may serve them without a charset. */
async function languages() {
  const files = await readdir("src/main/ts/game/words/languages");
  const script = (file) =>
    onDemand(`words/languages/${file}`, `roomhub-${basename(file, ".ts")}.js`, "roomhubLanguage", { sourcemap: false });
  return Promise.all(files.map(script));
}

await Promise.all([
  sdk(),
  onDemand("extras/qr.ts", "qr.js", "roomhubQr"),
  // A game's own file of the same name would take its place.
  onDemand("extras/index.ts", "roomhub-extras.js", "roomhubExtras"),
  languages(),
  // Outside webroot, which the public port serves.
  build({
    entryPoints: ["src/main/ts/monitor/index.ts"],
    outfile: "target/classes/monitor/monitor.js",
    bundle: true,
    ...TARGETS.esbuild,
  }),
  build({
    entryPoints: ["src/main/ts/referee/index.ts"],
    outfile: "target/classes/referee/runtime.js",
    bundle: true,
    platform: "node",
    target: "node20",
  }),
]);
