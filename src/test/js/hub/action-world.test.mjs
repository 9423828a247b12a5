// `simulate`, through real sockets: hosted by a page, and refereed.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import * as planck from "planck";
import { duel, planckPush, push } from "../../../../tools/harness/action-games.mjs";
import { becomes, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { seededRandom } from "../../../../tools/harness/proxy.mjs";
import { planckRefereeOf } from "../../../../tools/harness/screenless-page.mjs";
import { forSteps, matchOf, refereesOf } from "../support/action.mjs";
import { SEED } from "../support/seeded-inputs.mjs";

const LINK = { delay: 40, jitter: 10 };

let hub;
before(async () => {
  const files = { "refereed-planck/referee.js": planckRefereeOf(planckPush, { namespace: "refereed-planck" }) };
  hub = await startHub({
    args: ["--games", gamesFolder({ ...files, ...refereesOf([push, { namespace: "refereed" }]) })],
  });
});
after(() => hub.kill());

/** Lets go of all controls, and waits until every page shows the same world at rest. */
async function comeToRest(pages) {
  for (const page of pages) {
    page.update = undefined;
    page.g.input({ x: 0, y: 0, kick: false });
  }
  const world = ({ players, shared: { ball, kicks } }) => ({ players: players.map(({ x, y }) => [x, y]), ball, kicks });
  const [{ room: first }] = pages;
  const isStill = ({ vx, vy }) => !vx && !vy;
  await until(
    () => isStill(first.shared.ball) && first.players.every(({ input }) => !input.x && !input.y && !input.kick),
  );
  await becomes(
    () => new Set(pages.flatMap(({ room }) => [room, room.eased()].map((view) => JSON.stringify(world(view))))).size,
    1,
  );
  for (const { errors } of pages) assert.deepEqual(errors, []);
}

const chase = (g, step) => {
  const { x, y } = g.shared.ball;
  g.input({ x: (x - g.me.x) / 30, y: (y - g.me.y) / 30, kick: step % 20 === 0 });
};

const GAMES = {
  hosted: push({ namespace: "hosted" }),
  refereed: push({ namespace: "refereed" }),
  "hosted with planck": planckPush({ namespace: "hosted-planck" }, planck),
  "refereed with planck": planckPush({ namespace: "refereed-planck" }, planck),
};

for (const [kind, game] of Object.entries(GAMES)) {
  describe(`a simulated world, ${kind}`, { concurrency: true }, () => {
    test("shows a guest's kick in the next screen frame, and its effect once on each page", async (t) => {
      const pages = await matchOf(t, hub, game, [LINK, LINK]);
      const [first, guest] = pages;
      const drawn = new Promise((resolve) => {
        forSteps(guest, 2, (g, step) => {
          g.input({ kick: !step });
          guest.frame = (g) => resolve([g.shared.ball.x > 400, g.latest.shared.ball.x, guest.effects.length]);
        });
      });
      assert.deepEqual(await drawn, [true, 400, 1]);
      await until(() => first.room.shared.kicks);
      await comeToRest(pages);
      const kick = [first.room.hostId ?? "", "kick", { by: guest.g.me.id, x: 400, y: 200 }];
      assert.deepEqual([first.effects, guest.effects], [[kick], [kick]]);
    });

    test("corrects a lone player only where the rules had to step without its input, or with two", async (t) => {
      const pages = await matchOf(t, hub, game, [{}, LINK]);
      const [, guest] = pages;
      await until(() => guest.room.players.every(({ moves }) => moves > 30));
      const irregular = () => guest.room.players[1].irregular;
      const before = irregular();
      guest.corrections.length = 0;
      await forSteps(guest, 180, chase);
      await comeToRest(pages);
      const ofWorld = guest.corrections.filter((each) => each.some(({ field }) => /\.v?[xy]$|kicks/.test(field)));
      assert.ok(guest.room.shared.kicks > 2);
      assert.ok(
        ofWorld.length <= irregular() - before,
        `${ofWorld.length} corrections, ${irregular() - before} such steps`,
      );
    });

    test("comes out the same everywhere after a contest, drops and a move of the host", async (t) => {
      const pages = await matchOf(t, hub, game, [LINK, LINK, { delay: 70, jitter: 30 }]);
      const random = seededRandom(SEED);
      const contest = () => Promise.all(pages.map((page) => forSteps(page, 30 + Math.floor(60 * random()), chase)));
      await contest();
      for (const { proxy } of pages) {
        proxy.cut();
        await contest();
      }
      await comeToRest(pages);
      assert.ok(pages[0].room.shared.kicks > 2);
      assert.ok(pages.some(({ corrections }) => corrections.length));
    });
  });
}

test("what a replay could not take back throws in simulate", async (t) => {
  const calls = { gameOver: (g) => g.gameOver(), secrets: (g) => g.secrets.set({ a: 1 }), save: (g) => g.save(1) };
  const thrown = new Set();
  const simulate = (g) => {
    for (const call of [...Object.values(calls), (g) => g.act("a"), (g) => g.shoot({ x: 0, y: 0 })]) {
      assert.throws(
        () => call(g),
        ({ message }) => !!thrown.add(message.match(/^g\.(\w+) cannot be used in move or simulate/)[1]),
      );
    }
  };
  const pages = await matchOf(t, hub, { namespace: "strict", simulate }, [{}, {}]);
  await Promise.all(pages.map((page) => forSteps(page, 5, () => {})));
  assert.deepEqual([...thrown], ["gameOver", "secrets", "save", "act", "shoot"]);
  assert.deepEqual(
    pages.map(({ errors, room }) => [errors, room.phase]),
    [
      [[], "playing"],
      [[], "playing"],
    ],
  );
});

test("shots keep the time of a simulated world, so one that is drawn hitting counts", async (t) => {
  const game = { ...duel({ namespace: "simulated-duel" }), simulate() {} };
  const [foe, shooter] = await matchOf(t, hub, game, [{}, { delay: 100 }]);
  let step = 0;
  foe.update = (g) => g.input({ y: step++ % 120 < 60 ? 1 : -1 });
  await until(() => step > 60);
  // Each closes in on the foe from the side. On the clock's time it would pass 25 ahead.
  let fired = 0;
  shooter.update = (g) => {
    const [{ y, input }] = g.players;
    if (Math.abs(y - 425) > 40 || !input.y || fired === 30) return;
    g.shoot({ x: 370, y, vx: 200, vy: 250 * input.y, life: 0.2 });
    fired++;
  };
  await until(() => fired === 30 && !foe.room.things.length && !shooter.room.things.length, 90_000);
  assert.ok(Object.keys(foe.room.shared.hits).length > 20, `${Object.keys(foe.room.shared.hits).length} of 30`);
});

test("a simulated world does not fall back into the past as the match ends", async (t) => {
  const game = { ...push({ namespace: "ends" }), host: (g) => g.shared.ball.x > 470 && g.gameOver() };
  const [host, guest] = await matchOf(t, hub, game, [LINK, LINK]);
  await forSteps(guest, 2, (g, step) => g.input({ kick: !step }));
  const drawn = [];
  guest.frame = (g) => guest.room.result && drawn.push(g.shared.ball.x);
  await until(() => drawn.at(-1) === host.room.shared.ball.x);
  assert.ok(Math.min(...drawn) > 470, `${drawn}`);
});
