// Builds what `new --template` writes: each template as JSON, by its files' paths, and the npm package.
import { execSync } from "node:child_process";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";

const SOURCES = "src/main/templates";
const OUT = "target/classes/new-game";
/** Its files go into every template. */
const COMMON = "common";

async function filesIn(folder, inside = "") {
  const files = {};
  for (const entry of await readdir(join(folder, inside), { withFileTypes: true })) {
    const path = inside + entry.name;
    if (entry.isDirectory()) Object.assign(files, await filesIn(folder, `${path}/`));
    else files[path] = await readFile(join(folder, path), "utf8");
  }
  return files;
}

await mkdir(OUT, { recursive: true });
const common = await filesIn(join(SOURCES, COMMON));
for (const entry of await readdir(SOURCES, { withFileTypes: true })) {
  if (!entry.isDirectory() || entry.name === COMMON) continue;
  const files = { ...common, ...(await filesIn(join(SOURCES, entry.name))) };
  await writeFile(`${OUT}/${entry.name}.json`, JSON.stringify(files));
}

await import("./package.mjs");
// The build runs under --silent, which npm hands down.
const packed = execSync(`npm pack --ignore-scripts --json --loglevel=error --pack-destination ${OUT}`);
await rename(join(OUT, JSON.parse(packed)[0].filename), join(OUT, "roomhub.tgz"));
