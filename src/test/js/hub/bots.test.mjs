// Bots, through real sockets: hosted by a page, refereed, and with no hub.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { refereesOf } from "../support/action.mjs";
import { botsIn, pageOf, robots, seesBotsWalk } from "../support/bots.mjs";
import { gameOn } from "../support/clients.mjs";

const KINDS = {
  hosted: { namespace: "hosted" },
  "hosted, with move": { namespace: "hosted-move", moves: true },
  "hosted, in an open world": { namespace: "world", multiplayer: { dropIn: true, view: 5000 } },
  refereed: { namespace: "refereed" },
  "refereed, with move": { namespace: "refereed-move", moves: true },
};

let hub;
before(async () => {
  const refereed = Object.values(KINDS).filter(({ namespace }) => namespace.startsWith("refereed"));
  hub = await startHub({ args: ["--games", gamesFolder(refereesOf(...refereed.map((each) => [robots, each])))] });
});
after(() => hub.kill());

const reportOf = (id, times = 1) => ({
  secrets: [`secret of ${id}`],
  isListed: true,
  axis: 0,
  allowed: false,
  host: false,
  times,
});

async function seesBotsPlay(page) {
  const { room, g, effects, errors } = page;
  const ids = botsIn(room).map(({ id }) => id);
  await seesBotsWalk(page);
  await becomes(
    () => [ids.map((id) => room.shared.reports[id]), g.shots.map(({ owner }) => owner).sort(), [...effects].sort()],
    [ids.map((id) => reportOf(id)), ids, ids.map((id) => [id, "hello", id])],
  );
  assert.deepEqual(errors, []);
}

describe("bots", { concurrency: true }, () => {
  for (const [kind, settings] of Object.entries(KINDS)) {
    test(`${kind}: they play, give way to a newcomer, and stand in for a leaver`, async (t) => {
      const game = robots(settings);
      const first = await pageOf(t, hub, game);
      const { room } = first;
      assert.equal(botsIn(room).length, 2);
      if (!room.started) await room.start();
      await seesBotsPlay(first);

      const second = await pageOf(t, hub, game, { code: room.code });
      await becomes(
        () => [room, second.room].map((each) => [each.players.length, botsIn(each).length]),
        [
          [3, 1],
          [3, 1],
        ],
      );
      await seesBotsWalk(second);
      const [stayer] = botsIn(room);
      await becomes(() => second.g.shots.map(({ owner }) => owner), [stayer.id]);

      const leaver = room.me.id;
      room.leave();
      await until(() => botsIn(second.room).length === 2);
      await seesBotsWalk(second);
      const standIn = botsIn(second.room)[1].id;
      await becomes(() => second.room.shared.reports[standIn], reportOf(standIn));
      // A new host has none of the last one's memory.
      assert.deepEqual(second.room.shared.reports[stayer.id], reportOf(stayer.id, room.refereed ? 1 : 2));
      assert.deepEqual(second.room.shared.left.at(-1), [leaver, false]);
      assert.equal(second.room.shared.left[0][1], true);
      assert.deepEqual([second.room.isLeader, second.errors], [true, []]);
    });
  }

  for (const moves of [false, true]) {
    test(`with no hub${moves ? ", and move" : ""}: they make up the players that a game needs`, async (t) => {
      const page = await pageOf(t, null, robots({ namespace: "local", moves, multiplayer: { min: 3, teams: 2 } }));
      assert.deepEqual(page.room.teams.flat().sort(), page.room.players.map(({ id }) => id).sort());
      await page.room.start();
      await seesBotsPlay(page);
    });
  }

  test("they go on through the host's drop, and begin anew with each match", async (t) => {
    const page = await pageOf(t, hub, robots({ namespace: "again" }));
    const { room } = page;
    await room.start();
    await seesBotsPlay(page);
    page.proxy.cut();
    await new Promise((resumed) => room.on("resume", resumed));
    const watcher = await gameOn(t, hub, room.spec).join(room);
    await seesBotsWalk({ room: watcher });
    await room.act("end");
    await until(() => room.result);
    page.effects.length = 0;
    await startMatch(room, watcher);
    await seesBotsPlay(page);
  });

  test("a client that knows nothing of them joins, sees them, never hosts them, and is not left with them", async (t) => {
    const game = robots({ namespace: "mixed" });
    const first = await pageOf(t, hub, game);
    const plain = await gameOn(t, hub, { namespace: "mixed", player: game.multiplayer.player }).join(first.room);
    const page = await pageOf(t, hub, game, { code: plain.code });
    first.room.leave();
    await until(() => page.room.isHost && plain.isLeader && botsIn(plain).length === 1);
    await startMatch(plain, page.room);
    await seesBotsWalk({ room: plain });
    page.room.leave();
    await until(() => plain.players.length === 1);
  });

  test("one that aims by what it sees hits a guest on a slow link, and no rules run after its action has won", async (t) => {
    const game = {
      namespace: "aims",
      multiplayer: { bots: 3, player: { x: Number, y: Number }, choices: { hat: { default: false } } },
      setup: (g) => g.shared.set({ hit: false }),
      update: (g, dt) => g.me.set({ x: g.me.x + 1000 * dt, y: g.isHost ? 500 : 0 }),
      bot(b) {
        const guest = b.players.find(({ id }) => id !== b.hostId && !b.isBot(id));
        b.choose({ hat: true });
        if (b.shared.hit) b.act("win");
        else if (guest.x > 500) b.shoot({ x: guest.x, y: 0, r: 1, life: 0.001 });
      },
      onAction: (g) => g.gameOver(),
      host(g) {
        const hit = g.shots.some((shot) => g.firstHit(shot, g.players, 1));
        g.shared.set({ hit, ranAfter: g.shared.hit });
      },
    };
    const host = await pageOf(t, hub, game);
    const guest = await pageOf(t, hub, game, { code: host.room.code });
    await startMatch(host.room, guest.room);
    await until(() => guest.room.result);
    assert.deepEqual([{ ...host.room.shared }, host.room.me.choices], [{ hit: true, ranAfter: false }, { hat: false }]);
  });

  test("a referee says how many there are, whatever a page declares", async (t) => {
    const { multiplayer } = robots(KINDS.refereed);
    for (const bots of [0, 8]) {
      const room = await gameOn(t, hub, { namespace: "refereed", ...multiplayer, bots }).join();
      assert.equal(botsIn(room).length, 2);
    }
  });
});
