import assert from "node:assert/strict";
import { test } from "node:test";
import { begin } from "../support/rules.ts";

const FILE = "four/referee.js";

/** Those in the seats drop these discs in turn. */
function drop(players, columns) {
  for (const [turn, column] of columns.entries()) {
    assert.ok(players.find(({ me }) => me.seat === turn % 2).act("drop", column).ok, `disc ${turn}`);
  }
}

test("a disc out of turn, from a watcher, off the board or into a full column is refused", () => {
  const [game, ann, bo, cy] = begin(FILE, ["Ann", "Bo", "Cy"]);
  drop([ann, bo], [0, 0, 0, 0, 0, 0]);
  assert.deepEqual(
    [bo.act("drop", 1), cy.act("drop", 1)],
    [{ ok: false }, { ok: false, reason: "Watchers cannot act." }],
  );
  for (const column of [0, 7, -1, 1.5, "1", null]) assert.deepEqual(ann.act("drop", column), { ok: false });
  assert.equal(game.shared.moves.length, 6);
});

test("four across, up or on either diagonal win, and a full board is a draw", () => {
  const [game, ...players] = begin(FILE, ["Ann", "Bo"]);
  for (const columns of ["0011223", "0101010", "01122323363", "65544343303"]) {
    drop(players, [...columns].map(Number));
    assert.deepEqual(game.result, { winner: players.find(({ me }) => me.seat === 0).id });
    game.start();
  }
  drop(players, [..."010101101010232323323232454545545454666666"].map(Number));
  assert.deepEqual(game.result, { text: "A draw" });
});

test("after 20 s the rules drop the disc, though they have moved meanwhile", () => {
  const [game] = begin(FILE, ["Ann", "Bo"]);
  game.step(10);
  game.moveRules();
  assert.equal(Math.round(game.stepUntil(() => game.shared.moves.length)), 10);
});

test("bots fill a cup, and play it to a champion", () => {
  const [game] = begin(FILE, ["Ann"], { slot: "cup" });
  game.stepUntil(() => game.cup.champion, 1200);
  assert.deepEqual([game.cup.rounds, game.cup.champion], [2, game.result.winner]);
});
