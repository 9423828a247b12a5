import assert from "node:assert/strict";
import { test } from "node:test";
import { edited } from "../../../main/resources/webroot/games/sketch/strokes.js";
import { textIn } from "../../../main/resources/webroot/games/sketch/text.js";
import { blanks, judge, LIST_NAMES, wordsIn } from "../../../main/resources/webroot/games/sketch/words.js";
import { begin, gather } from "../support/rules.ts";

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

test("the rules refuse what is out of turn, malformed or too fast, and go on when the drawer leaves", () => {
  const [game, drawer, guesser, third] = gather("sketch/referee.js", ["Ann", "Bo", "Cy"]);
  const accepted = (player, name, ...all) => all.filter((data) => player.act(name, data).ok).length;
  const dot = { type: "start", color: 0, size: 0, points: [1, 2] };

  assert.equal(accepted(drawer, "draw", dot), 0);
  game.start();
  assert.equal(accepted(guesser, "pick", 0), 0);
  assert.equal(accepted(drawer, "pick", 3, -1, "length", null, [0]), 0);
  assert.equal(accepted(drawer, "pick", 0, 1), 1);
  assert.equal(accepted(guesser, "draw", dot, { type: "clear" }), 0);
  const points = [[], [1], [1, 601], [0.5, 1], ["cat", 1], "12", Array(202).fill(1)];
  const malformed = [null, 7, { type: "extend", points: [1, 2] }, { ...dot, color: "length" }, { ...dot, size: 3 }];
  assert.equal(accepted(drawer, "draw", ...malformed, ...points.map((points) => ({ ...dot, points }))), 0);
  assert.equal(accepted(drawer, "draw", { ...dot, word: "smuggled" }), 1);
  assert.deepEqual(guesser.sees.shared.strokes, [{ color: 0, size: 0, points: [1, 2] }]);

  assert.equal(accepted(guesser, "say", null, 7, {}, "   "), 0);
  const flood = () => accepted(guesser, "say", ...Array(40).fill("7".repeat(2000)));
  assert.equal(flood(), 5);
  game.step(1);
  assert.equal(flood(), 2);
  assert.equal(guesser.sees.shared.chat[0].text.length, 80);
  const undone = accepted(drawer, "draw", ...Array(1200).fill({ type: "undo" }));
  assert.ok(undone >= 499 && undone <= 500, `${undone}`);

  drawer.leave();
  game.stepUntil(() => third.sees.shared.answer, 1);
  game.stepUntil(() => game.shared.step !== "reveal", 5);
  assert.deepEqual([game.shared.step, game.shared.drawer], ["pick", guesser.id]);
  guesser.leave();
  game.stepUntil(() => game.phase === "over", 1);
});

test("a quick guess earns more, the word stays secret until then, and a round ends with a winner", () => {
  const [game, ann, bo, cy] = begin("sketch/referee.js", ["Ann", "Bo", "Cy"], { settings: { rounds: 1 } });
  ann.act("pick", 0);
  const [word] = game.secrets.word.en;
  assert.deepEqual([ann.sees.secrets[ann.id].word.en[0], bo.sees.secrets[bo.id]?.word], [word, undefined]);
  bo.act("say", word);
  bo.act("say", `it was ${word}`);
  assert.ok(!JSON.stringify(cy.sees).includes(word));
  game.moveRules();
  game.step(37.5);
  cy.act("say", word);
  assert.deepEqual(game.shared.scores, { [ann.id]: 167, [bo.id]: 300, [cy.id]: 200 });
  game.stepUntil(() => game.result, 200);
  assert.deepEqual(game.result, { winner: bo.id, text: "⭐ 300" });
});

test("a drawer who is away is waited for 8 s", () => {
  const [game, ann, bo] = begin("sketch/referee.js", ["Ann", "Bo", "Cy"]);
  game.step();
  ann.drop();
  assert.equal(Math.round(game.stepUntil(() => game.shared.drawer === bo.id)), 8);
});
