import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import type { Phrase } from "../../../main/ts/game/api.ts";
import { chooseLanguage, LANGUAGES } from "../../../main/ts/game/words/choose.ts";
import { ENGLISH, EXTRA_ENGLISH, WORDED_ELSEWHERE } from "../../../main/ts/game/words/english.ts";
import { t, useWords } from "../../../main/ts/game/words/words.ts";

const FOLDER = "src/main/ts/game/words/languages";
const english: Record<string, Phrase> = { ...ENGLISH, ...EXTRA_ENGLISH };
const keys = [...Object.keys(english), ...WORDED_ELSEWHERE].sort();
const translated = LANGUAGES.filter((lang) => lang !== "en");

const formsOf = (phrase: Phrase) => (typeof phrase === "string" ? [phrase] : Object.values(phrase));
const placeholders = (form = "") => [...new Set(form.match(/{\w+}/g))].sort();
const expected = (key: string) =>
  key === "badCharacter" ? ["{character}"] : placeholders(formsOf(english[key] ?? "")[0]);
const load = async (lang: string): Promise<Record<string, Phrase>> =>
  (await import(`../../../main/ts/game/words/languages/${lang}.ts`)).phrases;
const speak = (lang: string, phrases: Record<string, Phrase>) => useWords({ lang, phrases, ready: Promise.resolve() });

test("each language has a file, which the hub serves", () => {
  assert.deepEqual(readdirSync(FOLDER).sort(), translated.map((lang) => `${lang}.ts`).sort());
  const site = readFileSync("src/main/java/dev/roomhub/web/Site.java", "utf8");
  for (const lang of translated) assert.ok(site.includes(`"roomhub-${lang}.js"`), lang);
});

for (const lang of translated) {
  test(`${lang} has every key, the same placeholders, and the plurals that a room can need`, async () => {
    const phrases = await load(lang);
    assert.deepEqual(Object.keys(phrases).sort(), keys);
    const rules = new Intl.PluralRules(lang);
    for (const [key, phrase] of Object.entries(phrases)) {
      for (const form of formsOf(phrase)) {
        assert.ok(form.trim(), key);
        assert.deepEqual(placeholders(form), expected(key), key);
      }
      for (let n = 1; n <= 256 && typeof phrase !== "string"; n++) assert.ok(rules.select(n) in phrase, `${key} ${n}`);
    }
  });
}

test("the manual lists every key, with its English", () => {
  const manual = readFileSync("docs/languages.md", "utf8").split("## The keys")[1] ?? "";
  const rows = new Map(Array.from(manual.matchAll(/^\| `([\w-]+)` \| (.*) \|$/gm), ([, key, text]) => [key, text]));
  assert.deepEqual([...rows.keys()].sort(), keys);
  for (const [key, phrase] of Object.entries(english)) assert.equal(rows.get(key), formsOf(phrase).at(-1));
});

test("the named language comes first, then the browser's list, then English", () => {
  const browser = ["it-IT", "nl-BE", "de"];
  for (const [named, lang] of Object.entries({
    "pt-BR": "pt",
    zh_Hans: "zh",
    DE: "de",
    sv: "en",
    "": "nl",
    "?": "nl",
  })) {
    assert.equal(chooseLanguage(named, browser), lang, named);
  }
  assert.equal(chooseLanguage(null, ["it", "fry"]), "en");
  assert.equal(chooseLanguage("it-CH", browser, { start: "Via!" }), "it");
  assert.equal(chooseLanguage(null, browser, { start: "Go!" }), "nl");
});

test("a number picks the plural, and a name is never read as a placeholder", async () => {
  speak("ru", await load("ru"));
  assert.deepEqual(
    [1, 3, 5, 21].map((n) => t("statusMissing", { n })),
    ["Нужен ещё 1 игрок.", "Нужно ещё 3 игрока.", "Нужно ещё 5 игроков.", "Нужен ещё 21 игрок."],
  );
  speak("en", english);
  assert.equal(t("nextPair", { name: "{other} $&", other: "Bo" }), "Next: {other} $& against Bo");
  assert.equal(t("full"), "");
});
