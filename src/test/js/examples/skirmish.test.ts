import assert from "node:assert/strict";
import { test } from "node:test";
import { alive, bearing, distance, HILL } from "../../../main/resources/webroot/games/skirmish/arena.js";
import { towards } from "../support/example-players.mjs";
import { begin, FOUR_PEOPLE, steerUntil } from "../support/rules.ts";

const FILE = "skirmish/referee.js";

/** Walks up to the player that `targetOf` gives, and fires from close by. */
const hunt =
  (targetOf) =>
  ({ me }) => {
    const target = targetOf();
    const isNear = distance(me, target) < 80;
    const way = isNear ? { x: 0, y: 0 } : towards(me, target);
    return { ...way, angle: bearing(me, target), dash: distance(me, target) > 300, fire: isNear && alive(target) };
  };

const knockoutsBy = (game, ...players) =>
  game.effects.filter(({ name, data }) => name === "boom" && players.some(({ id }) => id === data.by)).length;

test("knocking out another person counts, and one's own second tab does not", () => {
  const [game, ann, annToo, , bo] = begin(FILE, ["Ann", "Ann", "Cy", "Bo"]);
  steerUntil(game, [[ann, hunt(() => annToo.me)]], () => knockoutsBy(game, ann) === 1);
  assert.deepEqual([annToo.me.health, game.board("knockouts")], [0, []]);
  game.moveRules();
  steerUntil(game, [[ann, hunt(() => bo.me)]], () => !bo.me.health);
  assert.deepEqual(game.board("knockouts"), [{ name: "Ann", value: 1 }]);
  assert.equal(Math.round(game.stepUntil(() => bo.me.health === 3)), 2);
});

test("knocking out a bot does not count", () => {
  const [game, eve, , eveToo] = begin(FILE, ["Eve", "Eve", "Eve"]);
  const huntBot = hunt(() => game.players.find(({ id }) => id.startsWith("bot")));
  const hunters = [eve, eveToo].map((player) => [player, huntBot]);
  steerUntil(game, hunters, () => knockoutsBy(game, eve, eveToo));
  assert.deepEqual(game.board("knockouts"), []);
});

test("the hill gives a point a second to a team that holds it alone", () => {
  const [game, ann, bo] = begin(FILE, FOUR_PEOPLE);
  const climb = ({ me }) => towards(me, HILL);
  steerUntil(game, [[ann, climb]], () => game.shared.score[0] === 1);
  ann.hold();
  game.step(3.5);
  assert.deepEqual(game.shared.score, [4, 0]);
  steerUntil(game, [[bo, climb]], () => game.shared.holder === undefined);
  bo.hold();
  const { score } = game.shared;
  game.step(2);
  assert.deepEqual(game.shared.score, score);
  bo.drop();
  game.stepUntil(() => game.result, 30);
  assert.deepEqual(game.result, { team: 0, text: "30–0" });
});
