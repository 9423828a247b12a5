// Delay and hits as players see them: game.js in Chromium, through real sockets and a delaying proxy.
import { duel, push } from "../tools/harness/action-games.mjs";
import { launchBrowser, openPage } from "../tools/harness/browser.mjs";
import { sleep } from "../tools/harness/clients.mjs";
import { gamesFolder } from "../tools/harness/games.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { startProxy } from "../tools/harness/proxy.mjs";
import { benchmark } from "./parts/command.mjs";
import { filesOf, run } from "./parts/delay-games.mjs";
import { mean, quantile, rounded } from "./parts/figures.mjs";

const LINKS = { loopback: null, city: { delay: 20, jitter: 10 } };
const SPEED = 200;
/** A foe's radius and a shot's, in the game `duel`. */
const REACH = 22;
const KINDS = ["hosted", "refereed"];
const RUNS = [
  { namespace: "set-20", rate: 20, how: "me.set" },
  { namespace: "set-60", rate: 60, how: "me.set" },
  { namespace: "move-refereed", rate: 60, ruled: true, how: "move, refereed" },
  { namespace: "move-hosted", rate: 60, ruled: true, how: "move, hosted" },
];

const FILES = Object.assign(
  {},
  ...RUNS.map((settings) => filesOf(run, settings, settings.namespace.endsWith("refereed"))),
  ...KINDS.flatMap((kind) =>
    [push, duel].map((make) => filesOf(make, { namespace: `${make.name}-${kind}` }, kind === "refereed")),
  ),
);

/** Runs `work` with `count` pages in a match, each on a link of its own. The first hosts, unless a referee does. */
async function inMatch({ hub, browser }, game, link, count, work) {
  const [pages, proxies] = [[], []];
  let search = "";
  while (pages.length < count) {
    if (link) proxies.push(await startProxy(hub, { ...link, seed: pages.length + 1 }));
    const url = `${(proxies.at(-1) ?? hub).url}/games/${game}/${search}`;
    pages.push(await openPage(browser, url, { viewport: { width: 200, height: 150 } }));
    search = `?room=${await (await pages.at(-1).waitForFunction(() => g.room?.code)).jsonValue()}`;
  }
  await pages[0].evaluate(() => g.room.start());
  for (const page of pages) await page.waitForFunction(() => g.room.started && g.room.loop.sharedReady);
  const result = await work(...pages);
  const errors = pages.flatMap((page) => page.errors);
  for (const page of pages) await page.context().close();
  for (const proxy of proxies) proxy.close();
  if (errors.length) throw new Error(errors.join("\n"));
  return result;
}

/** How long after its own screen another one draws a guest, and how evenly. All pages read the machine's clock. */
async function lateness(pages, { "warm-up": warmUp, seconds }) {
  const [writer, reader] = pages.toReversed();
  await sleep(warmUp * 1000);
  for (const page of [writer, reader]) {
    await page.evaluate(() => {
      window.drawn = [];
      hooks.draw = (g) => {
        const before = performance.now();
        const { x } = g.players.at(-1);
        drawn.push({ at: performance.timeOrigin + before, x, wasPaused: performance.now() - before > 1 });
      };
    });
  }
  await sleep(seconds * 1000);
  const [own, seen] = await Promise.all([writer, reader].map((page) => page.evaluate(() => drawn)));
  const late = seen.flatMap(({ at, x }) => {
    const index = own.findIndex((frame) => frame.x >= x);
    const [from, to] = [own[index - 1], own[index]];
    return from ? [at - from.at - ((to.at - from.at) * (x - from.x)) / (to.x - from.x)] : [];
  });
  const errors = seen.slice(1).flatMap((to, index) => {
    const from = seen[index];
    return from.wasPaused || to.wasPaused ? [] : [Math.abs(((to.x - from.x) * 1000) / (to.at - from.at) / SPEED - 1)];
  });
  return { late: quantile(late, 0.5), errors };
}

/** Of several matches, since each has its own phases between the pages' steps and the hub's ticks. */
function latenessRow(matches) {
  const late = matches.map((match) => match.late);
  const errors = matches.flatMap((match) => match.errors);
  return {
    "late, ms": rounded(mean(late)),
    "worst match": rounded(Math.max(...late)),
    frames: errors.length,
    jumps: errors.filter((error) => error > 0.5).length,
    "speed error, %": rounded(100 * mean(errors), 2),
  };
}

/** From a guest's real key press to the first frame that draws the ball moving. */
async function kickDelay(guest, kicks) {
  await guest.evaluate(() => {
    let pressed;
    window.kicks = [];
    addEventListener("keydown", ({ timeStamp }) => {
      pressed = { at: timeStamp, frames: 0, ball: g.shared.ball.x };
    });
    hooks.update = (g) => {
      const { x, vx } = g.shared.ball;
      const way = x - g.me.x - (x < 500 ? 30 : -30);
      window.isSet = !vx && Math.abs(way) < 4 && !pressed;
      g.input({ x: vx || Math.abs(way) < 4 ? 0 : Math.sign(way), kick: g.pressed("kick") });
    };
    hooks.draw = (g) => {
      if (!pressed) return;
      pressed.frames++;
      if (g.shared.ball.x === pressed.ball) return;
      kicks.push({ frames: pressed.frames, ms: performance.now() - pressed.at });
      pressed = undefined;
    };
  });
  for (let kick = 1; kick <= kicks; kick++) {
    await sleep(300);
    await guest.waitForFunction(() => window.isSet);
    await sleep(300 + 17 * Math.random());
    await guest.keyboard.press("Space");
    await guest.waitForFunction((count) => kicks.length === count, kick);
  }
  const all = await guest.evaluate(() => kicks);
  const times = all.map(({ ms }) => ms);
  return {
    kicks,
    "most frames": Math.max(...all.map(({ frames }) => frames)),
    "p50, ms": rounded(quantile(times, 0.5)),
    "longest, ms": rounded(Math.max(...times)),
  };
}

/**
 * A guest fires `shots` from `distance` at a foe who sidesteps at random. A shot is drawn hitting if it comes within reach
 * on the shooter's screen, in a frame or on the straight way between two.
 */
async function hits(foe, shooter, { shots, distance, sidesteps }) {
  await foe.evaluate((sidesteps) => {
    let [way, until] = [1, 0];
    hooks.update = (g) => {
      if (g.now > until || Math.abs(g.me.y + 10 * way - 300) > 90)
        [way, until] = [-way, g.now + 0.15 + 0.4 * Math.random()];
      g.input({ y: sidesteps ? way : 0 });
    };
  }, sidesteps);
  await sleep(3000);
  await shooter.evaluate(
    ([shots, distance]) => {
      const last = new Map();
      let [fired, steps] = [0, 0];
      window.nearest = {};
      hooks.update = (g) => {
        if (steps++ % 6 || fired++ >= shots) return;
        const y = g.players[0].y + (distance > 100 ? 160 * (Math.random() - 0.5) : 0);
        g.shoot({ x: 400 - distance, y, vx: 520, life: (distance + 60) / 520 });
      };
      hooks.draw = (g) => {
        for (const { id, x, y } of g.shots) {
          const to = { x: x - g.players[0].x, y: y - g.players[0].y };
          const from = last.get(id) ?? to;
          const [dx, dy] = [to.x - from.x, to.y - from.y];
          const share = Math.max(0, Math.min(1, -(from.x * dx + from.y * dy) / (dx * dx + dy * dy || 1)));
          nearest[id] = Math.min(nearest[id] ?? Infinity, Math.hypot(from.x + share * dx, from.y + share * dy));
          last.set(id, to);
        }
        window.isDone = fired > shots + 10;
      };
    },
    [shots, distance],
  );
  await shooter.waitForFunction(() => window.isDone, null, { polling: 500, timeout: 0 });
  const [nearest, struck] = await shooter.evaluate(() => [nearest, g.shared.hits]);
  const drawn = Object.keys(nearest).filter((id) => nearest[id] <= REACH);
  const counted = Object.keys(struck).filter((id) => struck[id] !== "wall");
  return {
    shots,
    "drawn hitting": drawn.length,
    "of those counted": drawn.filter((id) => counted.includes(id)).length,
    counted: counted.length,
    "of those not drawn hitting": counted.filter((id) => !drawn.includes(id)).length,
  };
}

await benchmark({ matches: 4, "warm-up": 4, seconds: 4, kicks: 10, shots: 300, only: "" }, async (options) => {
  const stage = {
    hub: await startHub({ args: ["--games", gamesFolder(FILES)], jvm: [] }),
    browser: await launchBrowser(),
  };
  const wanted = (part) => !options.only || options.only === part;
  const [late, kicks, moving, pointBlank] = [[], [], [], []];
  for (const [name, link] of wanted("lateness") ? Object.entries(LINKS) : []) {
    for (const { namespace, rate, how } of RUNS) {
      // With a hosting page, one guest watches another.
      const count = namespace === "move-hosted" ? 3 : 2;
      const matches = [];
      while (matches.length < options.matches) {
        matches.push(await inMatch(stage, namespace, link, count, (...pages) => lateness(pages, options)));
      }
      late.push({ link: name, rate, how, ...latenessRow(matches) });
    }
  }
  for (const kind of wanted("kicks") ? KINDS : []) {
    kicks.push({
      kind,
      ...(await inMatch(stage, `push-${kind}`, { delay: 40 }, 2, (_first, guest) => kickDelay(guest, options.kicks))),
    });
  }
  for (const kind of wanted("hits") ? KINDS : []) {
    const fire = async (roundTrip, how) => ({
      kind,
      "round trip": roundTrip,
      ...(await inMatch(stage, `duel-${kind}`, { delay: roundTrip / 2 - 5, jitter: 10 }, 2, (...pages) =>
        hits(...pages, how),
      )),
    });
    for (const roundTrip of [60, 150])
      moving.push(await fire(roundTrip, { shots: options.shots, distance: 200, sidesteps: true }));
    pointBlank.push(await fire(60, { shots: 40, distance: 28, sidesteps: false }));
  }
  await stage.browser.close();
  await stage.hub.kill();

  for (const table of [late, kicks, moving, pointBlank]) if (table.length) console.table(table);
  const targets = {};
  for (const row of late.filter(({ rate, how }) => rate === 60 && how !== "move, hosted")) {
    const limit = row.link === "city" ? 120 : 60;
    targets[`${row.how}, ${row.link}: drawn at most ${limit} ms late`] = row["late, ms"] <= limit;
    if (row.link === "city")
      targets[`${row.how}, city: no jumps, and speed within 1%`] = !row.jumps && row["speed error, %"] <= 1;
  }
  for (const row of kicks)
    targets[`${row.kind}: a kick moves the ball within two screen frames`] = row["most frames"] <= 2;
  for (const row of moving) {
    const where = `${row.kind}, ${row["round trip"]} ms`;
    targets[`${where}: 95% of drawn hits count`] = row["of those counted"] >= 0.95 * row["drawn hitting"];
    targets[`${where}: under 5% of counted hits were not drawn`] =
      row["of those not drawn hitting"] < 0.05 * row.counted;
  }
  for (const row of pointBlank) targets[`${row.kind}: all point-blank shots count`] = row.counted === row.shots;
  return { late, kicks, moving, pointBlank, targets, flaws: [] };
});
