import { readFile } from "node:fs/promises";
import { transform } from "esbuild";
import { TARGETS } from "./browsers.mjs";

/** A game loads only scripts, so style sheets travel inside them as strings. */
export const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true, ...TARGETS.esbuild });
      // esbuild keeps the space before a variable's value.
      return { contents: code.trim().replace(/(--[\w-]+:) /g, "$1"), loader: "text" };
    });
  },
};
