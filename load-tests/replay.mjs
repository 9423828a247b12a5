// What prediction costs a page, and how far it is corrected: room.js and the rules engine, through real sockets.
import * as planck from "planck";
import { planckPush } from "../tools/harness/action-games.mjs";
import { sleep, startMatch } from "../tools/harness/clients.mjs";
import { gamesFolder } from "../tools/harness/games.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { startProxy } from "../tools/harness/proxy.mjs";
import { exampleGame, openPage, planckRefereeOf } from "../tools/harness/screenless-page.mjs";
import { benchmark } from "./parts/command.mjs";
import { quantile, rounded } from "./parts/figures.mjs";

const STEPS = 12;
/** Each way. With the ticks and the rules' queue, that keeps so many inputs pending. */
const DELAY_MS = 75;

/** Kickoff's own rules, with no end and nothing that needs a screen. Its referee adds bots up to four players. */
function kickoff() {
  const { namespace, multiplayer, setup, onJoin, move, simulate } = exampleGame("kickoff");
  return { namespace, multiplayer, setup, onJoin, move, simulate };
}

/** Adds the time of planck's own steps to `spent.ms`. */
function withPlanck(spent) {
  function World(options) {
    const world = new planck.World(options);
    world.step = (dt) => {
      const began = performance.now();
      planck.World.prototype.step.call(world, dt);
      spent.ms += performance.now() - began;
    };
    return world;
  }
  return planckPush({ namespace: "planck" }, { ...planck, World });
}

/** Runs at the ball from the side of the goal that it would leave, in the eight directions of a keyboard, and kicks at random. */
function chase() {
  let [way, kick, steps] = [{}, false, Math.floor(Math.random() * 12)];
  return (g) => {
    // A person changes their mind about five times a second.
    if (steps++ % 12 === 0) {
      const { x, y } = g.shared.ball;
      const aim = Math.atan2(y + (y - 240) / 12 - g.me.y, x + (x - 420) / 20 - g.me.x) + Math.random() - 0.5;
      const angle = (Math.round(aim / (Math.PI / 4)) * Math.PI) / 4;
      [way, kick] = [{ x: Math.cos(angle), y: Math.sin(angle) }, Math.random() < 0.3];
    }
    g.input({ ...way, kick });
  };
}

/** Runs `work` with a page for each of `games`, all behind such a link. */
async function inMatch(hub, games, linkOf, work) {
  const [pages, proxies] = [[], []];
  for (const [index, game] of games.entries()) {
    proxies.push(await startProxy(hub, { ...linkOf(index), seed: index + 1 }));
    pages.push(
      await openPage({ update: chase(), ...game }, { door: { hub: proxies[index].url }, code: pages[0]?.room.code }),
    );
  }
  await startMatch(...pages.map(({ room }) => room));
  const result = await work(pages);
  for (const { room } of pages) room.leave();
  await sleep(300);
  for (const proxy of proxies) proxy.close();
  const errors = pages.flatMap((page) => page.errors);
  if (errors.length) throw new Error(errors.join("\n"));
  return result;
}

/** The last of eight pages is far enough away to have 12 inputs pending. Only it predicts. */
function replayCost(hub, name, makeGame, { "warm-up": warmUp, seconds }) {
  const engine = { ms: 0 };
  const watched = makeGame(engine);
  const { simulate } = watched;
  let steps = 0;
  watched.simulate = (g, dt) => [steps++, simulate(g, dt)];
  const others = Array(7).fill({ namespace: watched.namespace, multiplayer: watched.multiplayer });
  return inMatch(
    hub,
    [...others, watched],
    (index) => ({ delay: index === 7 ? DELAY_MS : 0 }),
    async (pages) => {
      const { loop } = pages[7].room;
      const { beat } = loop;
      const [times, ofEngine] = [[], []];
      await sleep(warmUp * 1000);
      loop.beat = () => {
        const began = performance.now();
        steps = engine.ms = 0;
        beat();
        if (Math.abs(steps - STEPS) > 2) return;
        times.push(((performance.now() - began) * STEPS) / steps);
        ofEngine.push((engine.ms * STEPS) / steps);
      };
      await sleep(seconds * 1000);
      return {
        game: name,
        replays: times.length,
        "p50, ms": rounded(quantile(times, 0.5), 2),
        "p99, ms": rounded(quantile(times, 0.99), 2),
        "in the engine's step": rounded(quantile(ofEngine, 0.5), 2),
      };
    },
  );
}

/** How far the ball's place is corrected on each page of Kickoff. A goal's snap is left out. */
function corrections(hub, players, link, { "warm-up": warmUp, seconds }) {
  return inMatch(
    hub,
    Array.from({ length: players }, kickoff),
    () => link,
    async (pages) => {
      const sizes = [];
      await sleep(warmUp * 1000);
      for (const { room } of pages) {
        room.on("correction", (each) => {
          const size = Math.hypot(...each.filter(({ field }) => /ball\.[xy]$/.test(field)).map(({ size }) => size));
          const { x, y } = room.shared.ball;
          if (size && !(x === 420 && y === 240)) sizes.push(size);
        });
      }
      await sleep(seconds * 1000);
      const [p50, p90, largest] = [0.5, 0.9, 1].map((share) => rounded(quantile(sizes, share)));
      return {
        players,
        "each way, ms": link.delay,
        "a second": rounded(sizes.length / seconds / players, 2),
        p50,
        p90,
        largest,
      };
    },
  );
}

await benchmark({ "warm-up": 8, seconds: 20 }, async (options) => {
  const hub = await startHub({
    jvm: [],
    args: ["--games", gamesFolder({ "planck/referee.js": planckRefereeOf(planckPush, { namespace: "planck" }) })],
  });
  const costs = [
    await replayCost(hub, "Kickoff", kickoff, options),
    await replayCost(hub, "planck", withPlanck, options),
  ];
  const contests = [];
  for (const [players, delay] of [
    [1, 20],
    [2, 20],
    [4, 20],
    [2, 70],
  ]) {
    contests.push(await corrections(hub, players, { delay, jitter: 10 }, options));
  }
  await hub.kill();
  console.table(costs);
  console.table(contests);
  const targets = Object.fromEntries(
    costs.map((row) => [`${row.game}: ${STEPS} steps for 8 players and a ball in under 1 ms`, row["p50, ms"] < 1]),
  );
  const flaws = costs
    .filter(({ replays }) => replays < 100)
    .map(({ game }) => `${game} had too few replays of about ${STEPS} steps`);
  return { costs, contests, targets, flaws };
});
