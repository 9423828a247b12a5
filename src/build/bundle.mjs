// Bundles the SDK into the two scripts that the hub serves.
import { readFile } from "node:fs/promises";
import { build, transform } from "esbuild";

/** A game loads only scripts, so style sheets travel inside them as strings. */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

function bundle(name, extra = {}) {
  return build({
    entryPoints: [`src/main/ts/${name}/index.ts`],
    outfile: `target/classes/webroot/${name}.js`,
    bundle: true,
    format: "iife",
    target: "es2022",
    minify: true,
    sourcemap: true,
    plugins: [cssAsText],
    ...extra,
  });
}

const exportToNode = 'if(typeof module=="object"&&module)module.exports=globalThis.tickcli;';
await Promise.all([bundle("room", { footer: { js: exportToNode } }), bundle("game")]);
