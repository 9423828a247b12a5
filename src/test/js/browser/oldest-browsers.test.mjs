// Holds what players load to the oldest browsers of docs/browsers.md, by MDN's compatibility data.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { parseSync, Visitor } from "rolldown/utils";
import { OLDEST_BROWSERS, TARGETS } from "../../../../tools/build/browsers.mjs";
import { lacking, scriptFeatures, styleFeatures } from "../support/compatibility.mjs";

const WEBROOT = "target/classes/webroot";

/** Features that an oldest browser lacks, where they are used, and why that does no harm. */
const DONE_WITHOUT = [
  [/./, /ts\/(playground|monitor)\//, "These are for authors and operators."],
  [/\.reset$/, /screen\/board\.ts/, "It is called only if it is there."],
  [/\.role$/, /screen\/page\.ts/, "A bare page has no main landmark."],
  [/fullscreen/i, /extras\/full-screen\.ts/, "The button is left out."],
  [/wakeLock/i, /extras\/wake-lock\.ts/, "The screen may dim."],
  [/\.roundRect$/, /games\/(four|dig|lazeroids|rally)\//, "Corners are square."],
  [/\.has$/, /extras\.js/, "The card has one column, and Start scrolls with it."],
  [/\.(cursor|text-wrap|ui-monospace|auto-phrase)\b/, /./, "These only polish."],
  [/container/, /games\/sketch\//, "The docs say that this game needs Safari 16."],
];

const served = (pattern) =>
  readdirSync(WEBROOT, { recursive: true })
    .filter((file) => pattern.test(file))
    .map((file) => [file, readFileSync(`${WEBROOT}/${file}`, "utf8")]);

function assertSupported(uses) {
  const isExcused = (file, feature) => DONE_WITHOUT.some(([what, where]) => what.test(feature) && where.test(file));
  const missing = uses
    .filter(([file, feature]) => lacking(feature).length && !isExcused(file, feature))
    .map(([file, feature]) => `${file}: ${feature} is not in the oldest ${lacking(feature).join(", ")}`);
  assert.deepEqual([...new Set(missing)], []);
}

const needsLowering = (code) => transformSync(code, TARGETS.esbuild).code !== transformSync(code).code;

/** The texts in a script that have the looks of CSS. */
function stylesIn(code) {
  const texts = [];
  const visitor = new Visitor({
    Literal: ({ value }) => texts.push(`${value}`),
    TemplateElement: ({ value }) => texts.push(value.raw),
  });
  visitor.visit(parseSync("script.js", code).program);
  return texts.filter((text) => /[a-z]:[^;]+[;}]/.test(text));
}

test("the built scripts and the example games have no newer syntax", () => {
  for (const newer of ["class A { static { a(); } }", "a = /(?<=b)c/"]) assert.ok(needsLowering(newer), newer);
  const scripts = served(/\.js$/);
  assert.ok(scripts.some(([file]) => file === "game.js"));
  assert.deepEqual(
    scripts.filter(([, code]) => needsLowering(code)).map(([file]) => file),
    [],
  );
});

test("the SDK and the example games call nothing newer", () => {
  const uses = ["tsconfig.json", "tsconfig.games.json"].flatMap(scriptFeatures);
  const found = uses.map(([, feature]) => feature);
  for (const known of ["api.structuredClone", "javascript.builtins.Array.at", "api.Element.requestFullscreen"]) {
    assert.ok(found.includes(known), known);
  }
  assertSupported(uses);
});

test("the styles in the built scripts, the gallery and the example games use nothing newer", () => {
  for (const newer of ["a{user-select:none}", "a{color:color-mix(in srgb,red,blue)}", "a{top:0;& b{top:0}}"]) {
    assert.ok(styleFeatures(newer).flatMap(lacking).length, newer);
  }
  const inScripts = served(/(?<!three)\.js$/).flatMap(([file, code]) => stylesIn(code).map((css) => [file, css]));
  const uses = [...inScripts, ...served(/\.(css|html)$/)].flatMap(([file, css]) =>
    styleFeatures(css).map((feature) => [file, feature]),
  );
  assert.ok(uses.some(([file, feature]) => file === "game.js" && feature === "css.selectors.focus-visible"));
  assertSupported(uses);
});

test("the docs name those versions", () => {
  const { chrome, firefox, safari, safari_ios } = OLDEST_BROWSERS;
  const rows = readFileSync("docs/browsers.md", "utf8").matchAll(/^\| (?:Chrome|Firefox|Safari)[^|]*\| ([\d.]+) \|/gm);
  assert.deepEqual(
    [...rows].map(([, version]) => version),
    [chrome, firefox, safari, safari_ios],
  );
});
