import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn } from "../support/clients.mjs";

/**
 * Runs a cup in which the host loses at once and then only watches. The first match is drawn and replayed, a player
 * walks out of the next one that the host is not in, and before the final the host leaves too.
 */
async function runCup(t, hub, size) {
  const game = gameOn(t, hub, { cup: true, max: 16 });
  const join = (name, code) => game.client().join({ code, name });
  const rooms = [await join("Player 0")];
  const [first] = rooms;
  while (rooms.length < size) rooms.push(await join(`Player ${rooms.length}`, first.code));
  const entrants = rooms.map((room) => room.me.id);
  await first.start();
  const latecomer = await join("Latecomer", first.code);
  assert.equal(latecomer.cup.rounds, 3);
  assert.equal(
    latecomer.cup.matches.filter(({ round, players }) => round === 1 && players.includes(null)).length,
    8 - size,
  );

  const beaten = [];
  let [leaver, replay, watched] = [null, null, 0];
  for (let match = 1; !latecomer.cup.champion; match++) {
    await until(() => latecomer.match === match && latecomer.started);
    const { seats, cup } = latecomer;
    assert.deepEqual(seats.toSorted(), cup.matches[cup.current].players.toSorted());
    assert.ok(seats.every((id) => entrants.includes(id) && !beaten.includes(id)));
    if (match === 2) assert.deepEqual(seats.toSorted(), replay);
    const isFinal = cup.round === cup.rounds;
    if (isFinal) first.leave();
    const present = () => [...rooms, latecomer].filter((room) => !room.closed);
    await until(() => present().some((room) => room.isHost && room.match === match));
    const host = present().find((room) => room.isHost);
    const hostPlays = seats.includes(first.me.id);
    const [loser, winner] = seats[1] === first.me.id ? seats.toReversed() : seats;

    if (match === 1) {
      replay = seats.toSorted();
      host.gameOver();
    } else if (!leaver && !hostPlays) {
      leaver = loser;
      rooms[entrants.indexOf(loser)].leave();
    } else {
      if (host.me.seat === null) watched++;
      host.gameOver(winner);
    }
    await until(() => latecomer.phase === "over");
    assert.equal(latecomer.cup.matches[cup.current].winner, match === 1 ? null : winner);
    if (match > 1) beaten.push(loser);
  }

  const { champion, names, current } = latecomer.cup;
  assert.deepEqual(
    entrants.filter((id) => !beaten.includes(id)),
    [champion],
  );
  assert.equal(latecomer.match, size, "one match for each loser, and the replay");
  assert.equal(current, null);
  assert.match(names[leaver], /^Player/);
  assert.ok(watched > 0);
  for (const room of rooms.filter(({ closed }) => !closed)) {
    await until(() => room.cup.champion);
    assert.deepEqual(room.cup, latecomer.cup);
  }
}

describe("a cup reaches a champion through a draw, a leaver and a host who only watches", { concurrency: true }, () => {
  let hub;
  before(async () => {
    hub = await startHub();
  });
  after(() => hub.kill());
  for (const size of [5, 8]) test(`with ${size} entrants`, (t) => runCup(t, hub, size));
});
