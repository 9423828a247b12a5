// Plays the rules with no hub or browser. Run it with: npm test
import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "roomhub/test";

test("a pair keeps the turn, and a miss passes it on", () => {
  const game = play("src/referee.ts");
  const [ann, ben] = [game.join("Ann"), game.join("Ben")];
  game.start();
  const { deck } = game.secrets;
  assert.equal(ann.sees.secrets.deck, undefined);
  assert.equal(ben.act("flip", 0).ok, false);

  ann.act("flip", deck.indexOf(0));
  ann.act("flip", deck.lastIndexOf(0));
  assert.equal(game.shared.cards[deck.indexOf(0)].owner, ann.id);

  ann.act("flip", deck.indexOf(1));
  ann.act("flip", deck.indexOf(2));
  game.step(2);
  assert.equal(game.shared.turn, ben.id);
});

test("the bot beats someone who never plays", () => {
  const game = play("src/referee.ts");
  const ann = game.join("Ann");
  game.start();
  game.stepUntil(() => game.result);
  assert.equal(game.result.winner, game.players.find(({ id }) => id !== ann.id).id);
});
