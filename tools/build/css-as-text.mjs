import { readFile } from "node:fs/promises";
import { transform } from "esbuild";

/** A game loads only scripts, so style sheets travel inside them as strings. */
export const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};
