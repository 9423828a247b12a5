// Sketch's rules against pages that do not use its code.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub, target } from "../../../../tools/harness/hub.mjs";
import { gameOn } from "../support/clients.mjs";

// Bundled, since the package does not say that its .js files are modules.
const contents = ["rules", "strokes", "text", "words"].map((file) => `export * from "./${file}.js";`).join("");
const stdin = { contents, resolveDir: join(target, "classes/webroot/games/sketch") };
const [{ text: source }] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const { blanks, edited, judge, LIST_NAMES, rules, textIn, wordsIn } = await import(
  `data:text/javascript,${encodeURIComponent(source)}`
);

const wordFor = (name) => wordsIn("all").find(({ en }) => en[0] === name);

test("a guess counts as people type it, and one that would give the word away is close", () => {
  const cases = {
    penguin: {
      right: [" PENGUIN! ", "a penguin", "pinguino", "El Pingüino", "ｐｅｎｇｕｉｎ", "p e n g u i n"],
      close: ["penguins", "pengiun", "is it a pengwin?", "pinguinos", "penguin or duck"],
      wrong: ["duck", "pen", "???", "a"],
    },
    "ice cream": { right: ["icecream", "Ice-Cream", "un helado"], close: ["ice creem"], wrong: ["ice"] },
    cat: { right: ["cat", "gato"], close: ["cats", "cta", "gata"], wrong: ["I can see it", "dog"] },
  };
  for (const [name, guesses] of Object.entries(cases)) {
    for (const [verdict, texts] of Object.entries(guesses))
      for (const text of texts) assert.equal(judge(text, wordFor(name)), verdict, text);
  }
});

test("each list outlasts the words that are kept from repeating, and hints leave most of a word blank", () => {
  for (const list of LIST_NAMES) assert.ok(wordsIn(list).length >= 33 && textIn("es").lists[list], list);
  for (const word of wordsIn("all")) {
    for (const name of [...word.en, ...word.es]) assert.match(name, /^\p{Ll}[\p{Ll} ]{1,11}\p{Ll}$/u);
    for (const hint of Object.values(blanks(word, 3))) assert.ok(hint.split("_").length - 1 > hint.length / 2, hint);
  }
});

test("the ink runs out long before the state's limit", () => {
  const dot = { type: "start", color: 10, size: 2, points: [800, 600] };
  for (const edit of [dot, { type: "extend", points: Array(200).fill(600) }]) {
    let strokes = edited([], dot);
    for (let next = strokes; next; next = edited(strokes, edit)) strokes = next;
    assert.ok(JSON.stringify(strokes).length < 150_000);
  }
});

test("the referee refuses what is out of turn, malformed or too fast, and goes on when the drawer leaves", async (t) => {
  const hub = await startHub();
  const game = gameOn(t, hub, { namespace: "sketch", player: {}, ...rules.multiplayer });
  const rooms = await game.party(3);
  t.after(() => hub.kill());
  const [drawer, guesser, third] = rooms;
  const accepted = async (room, name, ...all) =>
    (await Promise.all(all.map((data) => room.act(name, data)))).filter(({ ok }) => ok).length;
  const dot = { type: "start", color: 0, size: 0, points: [1, 2] };

  assert.equal(await accepted(drawer, "draw", dot), 0);
  await startMatch(...rooms);
  assert.equal(await accepted(guesser, "pick", 0), 0);
  assert.equal(await accepted(drawer, "pick", 3, -1, "length", null, [0]), 0);
  assert.equal(await accepted(drawer, "pick", 0, 1), 1);
  assert.equal(await accepted(guesser, "draw", dot, { type: "clear" }), 0);
  const points = [[], [1], [1, 601], [0.5, 1], ["cat", 1], "12", Array(202).fill(1)];
  const malformed = [null, 7, { type: "extend", points: [1, 2] }, { ...dot, color: "length" }, { ...dot, size: 3 }];
  assert.equal(await accepted(drawer, "draw", ...malformed, ...points.map((points) => ({ ...dot, points }))), 0);
  assert.equal(await accepted(drawer, "draw", { ...dot, word: "smuggled" }), 1);
  await becomes(() => JSON.stringify(guesser.shared.strokes), '[{"color":0,"size":0,"points":[1,2]}]');

  assert.equal(await accepted(guesser, "say", null, 7, {}, "   "), 0);
  async function assertPaced(room, name, data, burst, eachSecond) {
    const began = performance.now();
    const count = await accepted(room, name, ...Array(burst + 20 * eachSecond).fill(data));
    assert.ok(
      count > 0 && count <= burst + (eachSecond * (performance.now() - began + 100)) / 1000,
      `${count} ${name}`,
    );
  }
  await assertPaced(guesser, "say", "7".repeat(2000), 6, 2);
  assert.equal(guesser.shared.chat[0].text.length, 80);
  await assertPaced(drawer, "draw", { type: "undo" }, 500, 34);

  drawer.leave();
  await until(() => third.shared.answer);
  await becomes(() => [third.shared.step, third.shared.drawer], ["pick", guesser.me.id]);
  guesser.leave();
  await until(() => third.phase === "over");
  assert.doesNotMatch(hub.output(), /A referee threw/);
});
