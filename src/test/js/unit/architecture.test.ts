// Holds the SDK to the table of its folders in docs/architecture.md.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

const ROOT = "src/main/ts";
const read = (file) => readFileSync(file, "utf8");
const filesIn = (folder, pattern) => readdirSync(folder, { recursive: true }).filter((file) => pattern.test(file));
const importsOf = (file) =>
  Array.from(read(file).matchAll(/(?:from |import |import\()"(\.[^"]+)"/g), ([, path]) => join(dirname(file), path));

const table = read("docs/architecture.md").match(/^## The SDK's folders$(.*?)^## /ms)[1];
const rows = Array.from(table.matchAll(/^\| `([^`]+)` \|[^|]*\|([^|]*)\|$/gm), ([, folder, uses]) => ({
  folder,
  uses: Array.from(uses.matchAll(/`([^`]+)`/g), ([, name]) => name),
}));
const allowed = rows.flatMap(({ folder, uses }) => uses.map((used) => [folder, used]));

const imports = new Map(
  filesIn(ROOT, /(?<!\.d)\.ts$/).map((file) => [file, importsOf(join(ROOT, file)).map((used) => relative(ROOT, used))]),
);

/** The file if it has a row, or else its folder. The playground's folders count as one. */
const placeOf = (file) =>
  rows.some(({ folder }) => folder === file) ? file : `${dirname(file).replace(/^(playground)\/.*/, "$1")}/`;
const found = [...imports]
  .flatMap(([file, used]) => used.map((other) => [placeOf(file), placeOf(other)]))
  .filter(([from, to]) => from !== to);

const matches = (pattern, place) => new RegExp(`^${pattern.replace("*/", "[^/]+/").replace("**", ".*")}$`).test(place);
const covers = (row, use) => matches(row[0], use[0]) && matches(row[1], use[1]);

test("each folder has a row", () => {
  const named = rows.map(({ folder }) => folder).filter((folder) => !folder.includes("*"));
  assert.deepEqual(new Set([...imports.keys()].map(placeOf)), new Set(named));
});

test("each folder uses only what its rows name", () => {
  const strays = found.filter((use) => !allowed.some((row) => covers(row, use)));
  assert.deepEqual(strays, []);
});

test("no row names what is not used", () => {
  const unused = allowed.filter((row) => !found.some((use) => covers(row, use)));
  assert.deepEqual(unused, []);
});

test("no files import each other, not even for types", () => {
  const cleared = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path, file].join(" → "));
    if (!cleared.has(file)) for (const used of imports.get(file) ?? []) visit(used, [...path, file]);
    cleared.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
});

test("tools and load tests import nothing from the tests", () => {
  const scripts = ["tools", "load-tests"].flatMap((folder) =>
    filesIn(folder, /^(?!.*node_modules).*\.mjs$/).map((file) => join(folder, file)),
  );
  const strays = scripts.filter((file) => importsOf(file).some((used) => used.startsWith("src/test")));
  assert.deepEqual(strays, []);
});
