// `seenBy` and `firstHit`, through real sockets: hosted by a page, and refereed.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { duel } from "../../../../tools/harness/action-games.mjs";
import { becomes, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { forSteps, matchOf, refereesOf } from "../support/action.mjs";
import { rawPage, string, uint, value } from "../support/raw-page.mjs";

const LINK = { delay: 40, jitter: 10 };

/** Players move themselves, and the rules have no steps. An action asks where its sender saw the first player. */
function sight({ namespace }) {
  return {
    namespace,
    multiplayer: { player: { x: [0, 1e9] } },
    onAction: (g, from) => g.shared.set({ seen: g.seenBy(from).players[0].x, now: g.now }),
  };
}

let hub;
before(async () => {
  const games = refereesOf([sight, { namespace: "refereed-sight" }], [duel, { namespace: "refereed-duel" }]);
  hub = await startHub({ args: ["--games", gamesFolder(games)] });
});
after(() => hub.kill());

/** Of seven tries, since a screen that waits for a late update draws a guess. */
async function medianOf(attempt) {
  const values = [];
  while (values.length < 7) values.push(await attempt(values.length + 1));
  return values.sort((a, b) => a - b)[3];
}

for (const kind of ["hosted", "refereed"]) {
  describe(`${kind} rules`, { concurrency: true }, () => {
    /** The first player's `x` is the time, so a place says when it was seen. */
    async function watchClock(t) {
      const pages = await matchOf(t, hub, sight({ namespace: `${kind}-sight` }), [{}, LINK]);
      pages[0].update = (g) => g.me.set({ x: g.now });
      await until(() => pages[1].room.eased().players[0].x > pages[1].room.startsAt + 1);
      return pages;
    }

    test("see what the sender of an action saw", async (t) => {
      const [, guest] = await watchClock(t);
      const error = await medianOf(async () => {
        let [drawn, verdict] = [];
        await forSteps(guest, 1, (g) => {
          [drawn, verdict] = [g.players[0].x, g.act("look")];
        });
        await verdict;
        const { seen, now } = guest.room.shared;
        return Math.abs(seen - Math.max(drawn, now - 0.5));
      });
      assert.ok(error < 0.005, `${error} s off`);
    });

    test("look back half a second at most for a page that ignores the SDK", async (t) => {
      const [{ room }] = await watchClock(t);
      const cheat = await rawPage(t, hub, { spec: room.spec, code: room.code });
      const back = await medianOf(async (number) => {
        const before = room.shared.now;
        cheat.send([9, 1, uint(room.match), 0, number], string("look"), value(null));
        await until(() => room.shared.now !== before);
        return room.shared.now - room.shared.seen;
      });
      assert.ok(Math.abs(back - 0.5) < 0.01, `${back} s back`);
    });

    test("count the shots that were drawn hitting a foe who sidesteps, and only those", async (t) => {
      const [foe, shooter] = await matchOf(t, hub, duel({ namespace: `${kind}-duel` }), [LINK, LINK]);
      let step = 0;
      foe.update = (g) => g.input({ y: step++ % 50 < 25 ? 1 : -1 });
      await until(() => step > 60);
      shooter.update = (g) => step % 3 || g.shoot({ x: 330, y: step % 2 ? 300 : 400, vx: 200, life: 0.7 });
      const nearest = new Map();
      let drawnAt = 0;
      shooter.frame = (g) => {
        const [{ x, y }] = g.players;
        // Nobody can say what a screen that stood still has shown.
        const gap = g.now - drawnAt > 0.05 ? Number.NaN : 0;
        for (const shot of g.shots) {
          nearest.set(shot.id, Math.min(nearest.get(shot.id) ?? Infinity, Math.hypot(shot.x - x, shot.y - y) + gap));
        }
        drawnAt = g.now;
      };
      const ended = (holds) => {
        const flying = new Set(shooter.room.things.map(({ id }) => id));
        return [...nearest].filter(([id, far]) => !flying.has(id) && holds(far)).map(([id]) => id);
      };
      // The reach is 22, and a screen frame may miss the closest moment of a graze.
      const drawn = () => [ended((far) => far < 20), ended((far) => far > 26)];
      await until(() => drawn().every(({ length }) => length >= 20), 120_000);
      const [drawnHits, drawnMisses] = drawn();
      await shooter.g.act("wait");

      const counted = (ids) => ids.filter((id) => shooter.room.shared.hits[id]).length / ids.length;
      assert.ok(counted(drawnHits) >= 0.9, `${counted(drawnHits)} of the hits`);
      assert.ok(counted(drawnMisses) <= 0.1, `${counted(drawnMisses)} of the misses`);
    });

    test("see the sender of an action where its own inputs had taken it", async (t) => {
      const [, guest] = await matchOf(t, hub, duel({ namespace: `${kind}-duel` }), [{}, LINK]);
      const error = await medianOf(async (number) => {
        let [y, verdict] = [];
        await forSteps(guest, 12, (g, step) => {
          g.input({ y: step < 11 ? (-1) ** number : 0 });
          if (step === 11) [y, verdict] = [g.me.y, g.act("look")];
        });
        await verdict;
        return Math.abs(guest.room.shared.own - y);
      });
      assert.equal(error, 0);
    });

    test("let no fast shot skip a near foe, or the wall before one", async (t) => {
      const [foe, shooter] = await matchOf(t, hub, duel({ namespace: `${kind}-duel` }), [LINK, LINK]);
      await forSteps(shooter, 1, (g) => {
        // Its life is over before the rules hear of it.
        g.shoot({ x: 370, y: 300, vx: 9000, life: 0.01 });
        g.shoot({ x: 700, y: 300, vx: -9000 });
      });
      await becomes(() => Object.values(foe.room.shared.hits).sort(), [foe.g.me.id, "wall"]);
    });
  });
}
