import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, FOUR_PEOPLE } from "../support/rules.ts";

/** The room, and its players with the impostor first. */
function table() {
  const [game, ...players] = begin("impostor/referee.js", FOUR_PEOPLE);
  const isImpostor = ({ id }) => +(id === game.secrets.answer.id);
  return [game, ...players.sort((a, b) => isImpostor(b) - isImpostor(a))] as const;
}

function giveClues(game, players) {
  for (const id of game.shared.order) assert.ok(players.find((player) => player.id === id).act("clue", "hm").ok);
}

test("all but the impostor are told the word, and clues go in turn", () => {
  const [game, impostor, ...honest] = table();
  const { word } = game.secrets.answer;
  assert.deepEqual(impostor.sees.secrets, { [impostor.id]: { impostor: true } });
  for (const { id, sees } of honest) assert.deepEqual(sees.secrets, { [id]: { word } });
  const [first, second] = game.shared.order.map((id) => [impostor, ...honest].find((player) => player.id === id));
  assert.deepEqual([second.act("clue", "early").ok, first.act("vote", second.id).ok], [false, false]);
  first.act("clue", "x".repeat(50));
  game.step(30.1);
  assert.deepEqual(game.shared.clues, { [first.id]: "x".repeat(20), [second.id]: "…" });
});

for (const [guesses, ending] of [
  [true, "guessed it"],
  [false, "lost"],
]) {
  test(`an impostor who is caught has one guess, and has then ${ending}`, () => {
    const [game, impostor, ...honest] = table();
    const { word, name } = game.secrets.answer;
    giveClues(game, [impostor, ...honest]);
    for (const target of [impostor.id, "nobody", game.join("Late").id]) assert.ok(!impostor.act("vote", target).ok);
    for (const player of honest) player.act("vote", impostor.id);
    assert.deepEqual([honest[0].act("vote", honest[1].id).ok, impostor.sees.shared.votes], [false, undefined]);
    game.moveRules();
    game.stepUntil(() => game.shared.step === "guess", 46);
    assert.ok(!honest[0].act("guess", word).ok);
    impostor.act("guess", guesses ? word : "Nothing");
    assert.equal(game.result.text, `${name} was the impostor and ${ending}. The word was ${word}.`);
  });
}

test("a tie lets the impostor get away, and one who leaves ends the game", () => {
  const [game, ...players] = table();
  giveClues(game, players);
  for (const [index, player] of players.entries()) player.act("vote", players[index ^ 1].id);
  game.stepUntil(() => game.result, 6);
  assert.match(game.result.text, /got away/);
  game.start();
  players.find(({ id }) => id === game.secrets.answer.id).leave();
  game.step();
  assert.match(game.result.text, /ran off/);
});
