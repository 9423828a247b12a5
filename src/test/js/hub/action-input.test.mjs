// Inputs and `move`, through real sockets: hosted by a page, refereed, and with no hub.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, sleep, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { seededRandom, startProxy } from "../../../../tools/harness/proxy.mjs";
import { openPage } from "../../../../tools/harness/screenless-page.mjs";
import { forSteps, matchOf, refereesOf, walk } from "../support/action.mjs";
import { every, gameOn, record } from "../support/clients.mjs";
import { rawPage, section, uint, value } from "../support/raw-page.mjs";
import { killReferee } from "../support/refereed.mjs";
import { playSeeded, SEED } from "../support/seeded-inputs.mjs";

const CITY = { delay: 20, jitter: 10 };
const FAR = { delay: 60, jitter: 40 };

let hub;
before(async () => {
  const refereed = [
    { namespace: "killed", rate: 10 },
    { namespace: "refereed", rate: 60 },
  ];
  hub = await startHub({ args: ["--games", gamesFolder(refereesOf(...refereed.map((each) => [walk, each])))] });
});
after(() => hub.kill());

describe("every input is applied once and in order, and no page is corrected", { concurrency: true }, () => {
  async function cutAtRandom(pages, playsOn, disturb) {
    const random = seededRandom(SEED);
    for (let round = 0; round < 3; round++) {
      const { proxy } = pages[Math.floor(random() * pages.length)];
      proxy.set({ refusing: true });
      proxy.cut();
      await sleep(random() * 1400);
      proxy.set({ refusing: false });
      await playsOn();
      await disturb();
      await playsOn();
    }
  }

  test("while links drop and the host moves", async (t) => {
    const game = walk({ namespace: "hosted" });
    const pages = await matchOf(t, hub, game, [CITY, FAR, { ...CITY, seed: 2 }]);
    await playSeeded(game, pages, (playsOn) =>
      cutAtRandom(pages, playsOn, async () => {
        await until(() => pages.filter(({ room }) => room.isHost).length === 1);
        const { room } = pages.find(({ room }) => room.isHost);
        room.setVisible(false);
        await until(() => !room.isHost);
        room.setVisible(true);
      }),
    );
  });

  test("while links drop and the referee is killed", async (t) => {
    const game = walk({ namespace: "killed", rate: 10 });
    const pages = await matchOf(t, hub, game, [CITY, FAR]);
    await playSeeded(game, pages, (playsOn) => cutAtRandom(pages, playsOn, () => killReferee(hub, "killed")));
  });

  test("with no hub", async (t) => {
    const game = walk({ namespace: "alone" });
    const page = {};
    Object.assign(page, await openPage({ ...game, update: (g, dt) => page.update?.(g, dt) }, { local: true }));
    t.after(() => page.room.leave());
    await page.room.start();
    await playSeeded(game, [page], (playsOn) => playsOn());
  });
});

for (const namespace of ["hosted", "refereed"]) {
  describe(`in a ${namespace} game with move`, { concurrency: true }, () => {
    const game = walk({ namespace, rate: 60 });

    test("a guest moves in the very step of the input, and cannot set its fields", async (t) => {
      const [, guest] = await matchOf(t, hub, game, [CITY, FAR]);
      const places = [];
      await forSteps(guest, 4, (g) => {
        g.input({ x: 1 });
        places.push(Math.round(g.me.x));
      });
      assert.deepEqual(places, [100, 103, 107, 110]);
      assert.throws(() => guest.g.me.set({ x: 5 }), /me.set cannot be used .* in a game with move/);
      assert.throws(() => guest.g.setPlayer(guest.g.me.id, { x: 5 }), /g.setPlayer works only in/);
      assert.throws(() => guest.g.input({ z: 1 }), /input.z is not declared in multiplayer.input/);
    });

    test("a player whose inputs stop is idle, and stands where the last one left them", async (t) => {
      const [first, guest] = await matchOf(t, hub, game, [CITY, CITY]);
      const seen = () => first.room.players[1];
      guest.g.input({ x: 1 });
      await until(() => seen().input.x === 1);
      guest.proxy.silence();
      await becomes(() => seen().input, { tap: false, x: 0, y: 0 });
      const { x, steps } = seen();
      await becomes(() => first.room.eased().players[1].x, x);
      assert.ok(x - 100 <= (steps * 200) / 60 + 1e-6);
    });

    test("the rules' correction is blended away, and a snap jumps", async (t) => {
      const [, guest] = await matchOf(t, hub, game, [CITY, CITY]);
      const drawn = [];
      guest.frame = (g) => drawn.push(g.me.x);
      await guest.g.act("place", { patch: { x: 200 } });
      await until(() => drawn.at(-1) === 200);
      assert.deepEqual(guest.corrections, [[{ field: `players.${guest.g.me.id}.x`, size: 100 }]]);
      assert.equal(await drawnAtCorrection(guest, { patch: { x: 300 } }), 200);
      await until(() => drawn.at(-1) === 300);
      await guest.g.act("place", { patch: { x: 400 }, options: { snap: true } });
      drawn.length = 0;
      await until(() => drawn.length);
      assert.equal(drawn[0], 400);
    });

    test("a page that ignores the SDK is no faster, and does not teleport", async (t) => {
      const [honest] = await matchOf(t, hub, game, [{}]);
      const { room } = honest;
      const player = { ...game.multiplayer.player, steps: "number", taps: "number", trail: "number" };
      const spec = { ...game.multiplayer, namespace, player, input: { ...game.multiplayer.input, tap: "boolean" } };
      const cheat = await rawPage(t, hub, { spec, code: room.code, loop: true });
      const id = await becomes(() => room.players.length, 2).then(() => room.players[1].id);
      const seen = () => room.players[1];
      await until(() => seen().x === 100);

      // It saves up ten seconds, claims ten to come, and pushes the stick fifty times as far.
      const began = room.now;
      let number = Math.max(1, Math.floor(began * 60) - 600);
      const input = () => [13, uint(number++), 0, value([false, 50, 0])];
      every(t, 10, () => cheat.write(Array.from({ length: 6 }, input)));
      await until(() => room.loop.isReady(id));
      cheat.write(section.fields({ x: 9000 }), [0x11, 0, 1, 1, value({ players: { [id]: { fields: { x: 9000 } } } })]);
      const leads = [];
      room.on("frame", () => leads.push((seen().x - 100) / 200 - (room.now - began)));
      await until(() => seen().steps > 120);
      assert.equal(await cheat.fate(), "open");
      assert.ok(Math.abs(seen().x - 100 - (seen().steps * 200) / 60) < 1e-6);
      assert.ok(Math.max(...leads) < 0.6, `${Math.max(...leads)} s ahead of the clock`);
    });
  });
}

/** Where the page draws its player in the first screen frame that knows of the action's write. */
function drawnAtCorrection(page, data) {
  const { frame } = page;
  page.g.act("place", data);
  return new Promise((resolve) => {
    const stop = page.room.on("correction", () => {
      page.frame = (g) => {
        page.frame = frame;
        stop();
        resolve(g.me.x);
      };
    });
  });
}

describe("around a match with input", { concurrency: true }, () => {
  const game = walk({ namespace: "edges" });

  test("host sees each input that move does", async (t) => {
    let taps = 0;
    const counts = { ...game, host: (g) => (taps += g.players[1].input.tap) };
    const [host, guest] = await matchOf(t, hub, counts, [{}, CITY]);
    await forSteps(guest, 61, (g, step) => g.input({ tap: step % 2 === 1 }));
    await becomes(() => [host.room.players[1].taps, taps], [30, 30]);
  });

  test("one who runs as it ends is drawn where the rules left them", async (t) => {
    const ends = { ...game, host: (g) => g.players[1].x > 200 && g.gameOver() };
    const pages = await matchOf(t, hub, ends, [CITY, CITY, CITY]);
    pages[1].g.input({ x: 1 });
    await until(() => pages.every(({ room }) => room.result) && pages[2].room.eased().players[1].x > 200);
    await sleep(300);
    await becomes(() => pages.map(({ room }) => room.eased().players[1].x), Array(3).fill(pages[0].room.players[1].x));
  });

  for (const [kind, changes] of Object.entries({
    "in a countdown": { multiplayer: { ...game.multiplayer, countdown: 60 } },
    "where players move themselves": { move: undefined, multiplayer: { player: game.multiplayer.player } },
  })) {
    test(`a latecomer is first drawn where onJoin has put them, ${kind}`, async (t) => {
      const placed = { ...game, namespace: kind, ...changes };
      const [, witness] = await matchOf(t, hub, placed, [FAR, CITY]);
      const drawn = [new Set(), new Set()];
      witness.frame = (g) => g.players[2] && drawn[0].add(g.players[2].x);
      const join = { door: { hub: hub.url }, code: witness.room.code };
      const late = await openPage({ ...placed, frame: (g) => drawn[1].add(g.me.x) }, join);
      t.after(() => late.room.leave());
      await until(() => drawn.every((places) => places.has(100)));
      assert.deepEqual(drawn, [new Set([100]), new Set([100])]);
    });
  }

  test("a drop-in game plays on without its link, and agrees with the rules again afterwards", async (t) => {
    const proxy = await startProxy(hub, CITY);
    const open = { ...game, namespace: "open", multiplayer: { ...game.multiplayer, dropIn: true } };
    const host = await openPage(open, { door: { hub: hub.url } });
    const guest = await openPage(open, { door: { hub: proxy.url }, code: host.room.code });
    t.after(() => [host.room.leave(), guest.room.leave(), proxy.close()]);
    await until(() => guest.g.me.steps > 10);
    proxy.set({ refusing: true });
    proxy.cut();
    await until(() => !guest.room.online);
    guest.g.input({ x: 1 });
    await until(() => guest.g.me.x > 400);
    guest.g.input({ x: 0 });
    proxy.set({ refusing: false });
    await until(() => host.room.players[1].x > 100 && host.room.players[1].x === guest.g.me.x);
  });

  test("input fields may be named with numbers", async (t) => {
    const [host, guest] = await gameOn(t, hub, { input: { 2: Boolean, 10: [0, 5] } }).party(2);
    await startMatch(host, guest);
    guest.input({ 2: true, 10: 3 });
    await becomes(() => host.players[1].input, { 2: true, 10: 3 });
  });
});

describe("without the shell", { concurrency: true }, () => {
  test("a host reads each input in its step", async (t) => {
    const [host, guest] = await gameOn(t, hub, { input: { n: [0, 100] } }).party(2);
    await startMatch(host, guest);
    const read = new Set();
    host.on("step", () => read.add(host.players[1].input.n));
    for (const n of [1, 2, 3, 500]) {
      guest.input({ n });
      await until(() => read.has(Math.min(n, 100)));
    }
    assert.deepEqual([...read].filter(Boolean), [1, 2, 3, 100]);
  });

  test("what a page wrote before it heard of setPlayer does not undo it", async (t) => {
    const game = gameOn(t, hub);
    const [host, witness] = await game.party(2);
    const [guest] = await game.joinThrough(host, { delay: 100 });
    await startMatch(host, witness, guest);
    every(t, 10, () => guest.me.set({ x: guest.me.x + 1, y: guest.me.y + 1 }));
    await until(() => witness.players[2].x > 20);

    host.setPlayer(guest.me.id, { x: -5000 }, { snap: true });
    const [atHost, elsewhere] = [[host.players[2].x], []];
    host.on("frame", () => atHost.push(host.players[2].x));
    witness.on("frame", () => elsewhere.push(witness.players[2].x));
    await until(() => elsewhere.at(-1) > -4980 && elsewhere.at(-1) < 0);
    for (const places of [atHost, elsewhere.slice(elsewhere.findIndex((x) => x < 0))]) {
      assert.deepEqual([places[0], places], [-5000, places.toSorted((a, b) => a - b).filter((x) => x < 0)]);
    }
    assert.ok(guest.me.y > 40 && guest.me.x < 0);
    assert.deepEqual(Object.keys(witness.players[2]), ["id", "name", "color", "team", "seat", "away", "x", "y"]);
    assert.throws(() => guest.setPlayer(guest.me.id, { x: 0 }), /Only the host can call setPlayer/);
  });

  test("a room has the rate of its spec, and a slow reader a share of that", async (t) => {
    const [host, guest] = await gameOn(t, hub, { rate: 30 }).party(2);
    const rates = record(guest, "rate");
    assert.deepEqual(host.rate, { div: 1, every: 1000 / 30 });
    guest.setSlowDrawing(true);
    await becomes(() => rates, [{ div: 2, every: 2000 / 30 }]);
    const other = gameOn(t, hub, { namespace: host.spec.namespace, rate: 60 });
    await assert.rejects(other.join(host), { code: "mismatch" });
    assert.throws(() => gameOn(t, hub, { rate: 25 }).client(), /rate must be 10, 20, 30 or 60/);
  });

  test("what cannot go with a view is refused", async (t) => {
    assert.throws(
      () => gameOn(t, hub, { view: 100, input: { x: Number } }).client(),
      /input must be left out with a view/,
    );
    const room = await gameOn(t, hub, { view: 100 }).join();
    assert.throws(() => room.setPlayer(room.me.id, { x: 1 }), /setPlayer cannot be used with a view/);
    assert.throws(() => room.seenBy(room.me.id), /seenBy cannot be used with a view/);
  });
});
