// A match in which every player keeps acting and the rules count, so that a lost or doubled action shows.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { becomes, startMatch, tickcli, until } from "./clients.mjs";

const SETTLE_MS = 90_000;

export const newSpec = (options) => ({ namespace: randomUUID(), seats: 3, min: 1, ...options });

/** The rules, of a room.js room or of `g`. They also run from their source, and so use nothing else here. */
function count(room, from, _name, number) {
  const counted = (room.shared.counts?.[from] ?? 0) + 1;
  // Large enough for checkpoints to leave it out after the first.
  if (!room.shared.still) room.shared.set({ still: Array.from({ length: 300 }, (_, index) => index * 1000) });
  room.shared.set({
    counts: { [from]: counted },
    outOfOrder: counted === number ? undefined : [from, number, counted],
  });
}

/** The spec of matches that a referee counts, on a hub whose --games has `COUNTING_FILES`. */
export const REFEREED_SPEC = newSpec({ namespace: "counting" });
/** The same where each action also earns a coin and a point, and the rules hand out a bonus by themselves. */
export const EARNING_SPEC = newSpec({ namespace: "earning" });

function earn(g, from, name, number) {
  if (name === "last") return g.shared.set({ stopped: true });
  count(g, from, name, number);
  g.setProfile(from, { coins: (g.profile(from).coins ?? 0) + 1 });
  g.score("points", from, 1);
}

function handOutBonus(g) {
  if (g.shared.stopped || g.now < (g.shared.bonusAt ?? 0)) return;
  g.shared.set({ bonusAt: g.now + 2 });
  for (const { id } of g.players) {
    g.shared.set({ bonuses: { [id]: (g.shared.bonuses?.[id] ?? 0) + 1 } });
    g.earn(id, { bonuses: 1 });
  }
}

export const COUNTING_FILES = {
  "earning/referee.js": `${count}
    const boards = { points: { keep: "sum" } };
    Game({ namespace: "earning", multiplayer: { seats: 3, min: 1 }, boards, onAction: ${earn}, host: ${handOutBonus} });`,
  "counting/referee.js": `Game({ namespace: "counting", multiplayer: { seats: 3, min: 1 }, onAction: ${count} });`,
};

/** The client of each room. */
const entered = new Map();

/** Joins as a new person, or as the `client` that the door brings, with no second try. */
export async function enterOnce(door, spec, code) {
  const { client = tickcli.create(), ...options } = door();
  client.configure({ ...options, spec });
  const room = await client.join({ code });
  entered.set(room, client);
  return room;
}

/** Resolves once no room has that code. It asks as another game, which changes no room. */
export function isGone(door, code) {
  const client = tickcli.create();
  client.configure({ ...door(), spec: newSpec() });
  return becomes(() => client.join({ code, create: false }).catch((error) => error.code), "bad-code");
}

export function everybodyLeaves() {
  for (const room of entered.keys()) room.leave();
  entered.clear();
}

/** Joins as a new person. On a busy machine a hub may ask a first join to try again. */
export async function enter(door, spec, code) {
  for (let tries = 1; ; tries++) {
    try {
      return await enterOnce(door, spec, code);
    } catch (error) {
      if (tries === 5 || !["busy", "offline"].includes(error.code)) throw error;
    }
  }
}

function counter(room, everyMs, onWait) {
  const player = { room, id: room.me.id, sent: 0, accepted: 0, refused: 0 };
  room.onAction = (...action) => count(room, ...action);
  const act = async () => {
    const sentAt = performance.now();
    const verdict = await room.act("count", ++player.sent);
    player[verdict.ok ? "accepted" : "refused"]++;
    onWait?.(performance.now() - sentAt);
  };
  const actAgain = () => {
    if (room.closed) return;
    player.timer = setTimeout(actAgain, everyMs * (0.5 + Math.random()));
    act();
  };
  actAgain();
  return player;
}

/** The database has a coin and a point for each acknowledged action, and each bonus that the room remembers. */
async function checkEarnings(players) {
  const { room } = players[0];
  assert.equal((await room.act("last")).ok, true);
  for (const { id, accepted, room: own } of players) {
    const client = entered.get(own);
    const stored = async () => [await client.profile(), (await client.board("points")).me?.value];
    const expected = [{ bonuses: room.shared.bonuses[id], coins: accepted }, accepted];
    await becomes(() => stored().catch((error) => error.message), expected);
  }
}

/**
 * Starts a match with one player for each of `doors`, functions that give client options; the first leads.
 * `onWait` is told how long each action waited for its verdict.
 */
export async function countingMatch(doors, { spec = newSpec(), everyMs = 100, onWait } = {}) {
  const rooms = [];
  for (const door of doors) rooms.push(await enter(door, spec, rooms[0]?.code));
  await until(() => rooms.every((room) => room.players.length === doors.length));
  await startMatch(...rooms);
  const identity = ({ code, match, seats, started, closed, refereed }) => ({
    code,
    match,
    seats: [...seats],
    started,
    closed,
    refereed: !!refereed,
  });
  const atStart = identity(rooms[0]);
  assert.equal(atStart.refereed, [REFEREED_SPEC, EARNING_SPEC].includes(spec));
  const ids = rooms.map((room) => room.me.id);
  let players = rooms.map((room) => counter(room, everyMs, onWait));
  const lost = [];

  return {
    spec,
    rooms,
    code: atStart.code,
    /** Waits until every action made so far, and one more of each player, has its verdict. */
    async goesOn() {
      const targets = players.map((player) => [player, player.sent + 1]);
      const answered = ([player, target]) => player.room.closed || player.accepted + player.refused >= target;
      await until(() => targets.every(answered), SETTLE_MS);
      for (const { room } of players) assert.equal(room.closed, null);
    },
    /** That player's page is gone for good. */
    lose(room) {
      const player = players.find((candidate) => candidate.room === room);
      clearTimeout(player.timer);
      players = players.filter((other) => other !== player);
      lost.push(player);
    },
    /** Stops acting, checks every copy against what was acknowledged, leaves, and resolves to the number of actions. */
    async finish() {
      for (const player of players) clearTimeout(player.timer);
      try {
        await until(() => players.every((player) => player.accepted + player.refused === player.sent), SETTLE_MS);
        const countsOf = (read) => players.map(read);
        assert.deepEqual(
          countsOf((player) => player.accepted),
          countsOf((player) => player.sent),
        );
        for (const { room } of players) {
          await becomes(
            () => countsOf((player) => room.shared.counts[player.id]),
            countsOf((player) => player.accepted),
          );
          assert.equal(room.shared.outOfOrder, undefined);
          assert.equal(room.shared.still.filter((number, index) => number === index * 1000).length, 300);
          for (const gone of lost) assert.ok(room.shared.counts[gone.id] >= gone.accepted);
          if (lost.length === 0) {
            assert.deepEqual(identity(room), atStart);
            assert.deepEqual(
              room.players.map((player) => player.id),
              ids,
            );
          }
          assert.equal(room.match, atStart.match);
        }
        if (spec === EARNING_SPEC) await checkEarnings(players);
        return players.reduce((sum, player) => sum + player.sent, 0);
      } finally {
        for (const room of rooms) room.leave();
      }
    },
  };
}
