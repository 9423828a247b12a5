// Builds "roomhub/test". It is for Node.js and has the referee's side, so it shares no code with the other entry points.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { declarationsOf } from "./declarations.mjs";

const API = "src/main/ts/testing/api.ts";

export async function buildTestEntry(folder) {
  const { metafile } = await build({
    entryPoints: ["src/main/ts/package/test.ts"],
    outfile: `${folder}/test.mjs`,
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    format: "esm",
    target: "node20",
    metafile: true,
  });
  const types = declarationsOf(API, await readFile(API, "utf8"));
  await writeFile(`${folder}/test.d.mts`, `${types}export declare const play: Play;\n`);

  const bundled = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const licenses = [...new Set(bundled)].map(async (path) => `${path}\n\n${await readFile(`${path}/LICENSE`, "utf8")}`);
  await writeFile(`${folder}/test.LICENSE.txt`, (await Promise.all(licenses)).join("\n\n"));
}
