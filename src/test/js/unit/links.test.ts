import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../../", import.meta.url);
const manual = readdirSync(new URL("docs", root))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const prose = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");
const links = (file) => Array.from(prose(file).matchAll(/\]\((?!https?:)([^)]+)\)/g), (match) => match[1]);
const anchor = (heading) => `#${heading.replace(/[^\w -]/g, "").replaceAll(" ", "-")}`.toLowerCase();
const anchors = (file) => Array.from(prose(file).matchAll(/^#+ (.*)/gm), (match) => anchor(match[1]));
const leadsSomewhere = (target) => existsSync(target) && (!target.hash || anchors(target).includes(target.hash));

test("every link in the docs leads to a file, and to a heading if it names one", () => {
  const broken = ["README.md", "CHANGELOG.md", "load-tests/README.md", ...manual].flatMap((page) => {
    const file = new URL(page, root);
    return links(file)
      .filter((link) => !leadsSomewhere(new URL(link, file)))
      .map((link) => `${page}: ${link}`);
  });
  assert.deepEqual(broken, []);
});

test("the README lists every page of the docs", () => {
  const listed = links(new URL("README.md", root));
  assert.deepEqual(
    manual.filter((page) => !listed.includes(page)),
    [],
  );
});
