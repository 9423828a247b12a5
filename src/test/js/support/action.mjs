// Games with input, and pages that play them. Each game is a function of its settings alone, so that a referee can run its text.
import { startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { openPage, refereeOf } from "../../../../tools/harness/screenless-page.mjs";

/** Players walk at 200 a second. Their fields count their inputs, and `trail` is a digest of those in their order. */
export function walk({ namespace, rate = 20 }) {
  return {
    namespace,
    multiplayer: {
      rate,
      player: { x: [-1e5, 1e5], y: [-1e5, 1e5], steps: Number, taps: Number, trail: Number, tappedAt: Number },
      input: { x: [-1, 1], y: [-1, 1], tap: Boolean },
    },
    setup: (g) => g.shared.set({ taps: {} }),
    onJoin: (g, p) => g.setPlayer(p.id, { x: 100, y: 100 }),
    move: (_g, { x, y, input, ...p }, dt) => ({
      x: x + input.x * 200 * dt,
      y: y + input.y * 200 * dt,
      steps: p.steps + 1,
      taps: p.taps + input.tap,
      trail: input.x || input.tap ? (p.trail * 31 + Math.round(input.x * 1000) + input.tap) % 1_000_003 : p.trail,
    }),
    onAction: (g, from, name, data) => name === "place" && g.setPlayer(from, data.patch, data.options),
  };
}

/** Players push one ball round a walled pitch. Each kick is counted, and raises an effect. */
export function push({ namespace, rate = 60 }) {
  return {
    namespace,
    multiplayer: { rate, player: { x: [0, 800], y: [0, 400] }, input: { x: [-1, 1], y: [-1, 1], kick: Boolean } },
    setup: (g) => g.shared.set({ ball: { x: 400, y: 200, vx: 0, vy: 0 }, kicks: 0 }),
    onJoin: (g, p) => g.setPlayer(p.id, { x: g.players.indexOf(p) % 2 ? 370 : 500, y: 200 }),
    move: (_g, p, dt) => ({ x: p.x + p.input.x * 200 * dt, y: p.y + p.input.y * 200 * dt }),
    simulate(g, dt) {
      let { x, y, vx, vy } = g.shared.ball;
      for (const p of g.players) {
        const far = Math.hypot(x - p.x, y - p.y) || 1;
        if (far > 40 || !p.input.kick) continue;
        [vx, vy] = [((x - p.x) / far) * 400, ((y - p.y) / far) * 400];
        g.shared.set({ kicks: g.shared.kicks + 1 });
        g.fx("kick", { by: p.id, x, y });
      }
      if ((x < 0 && vx < 0) || (x > 800 && vx > 0)) vx = -vx;
      if ((y < 0 && vy < 0) || (y > 400 && vy > 0)) vy = -vy;
      const drag = Math.hypot(vx, vy) < 20 ? 0 : 1 - 3 * dt;
      g.shared.set({ ball: { x: x + vx * dt, y: y + vy * dt, vx: vx * drag, vy: vy * drag } });
    },
  };
}

/** The files that give each `[makeGame, settings]` a referee. */
export const refereesOf = (...games) =>
  Object.fromEntries(games.map(([make, settings]) => [`${settings.namespace}/referee.js`, refereeOf(make, settings)]));

/**
 * A running match with a page for each of `links`, the first of which hosts unless a referee does. A page has its `proxy`,
 * and its `effects` so far. It calls its own `update` and `frame`, once a test has given it those.
 */
export async function matchOf(t, hub, game, links, { hz, door = (url) => ({ hub: url }) } = {}) {
  const pages = [];
  for (const link of links) {
    const page = { effects: [], proxy: await startProxy(hub, link) };
    const options = {
      ...game,
      update: (g, dt) => page.update?.(g, dt),
      frame: (g) => page.frame?.(g),
      onFx: (_g, ...effect) => page.effects.push(effect),
    };
    Object.assign(page, await openPage(options, { door: door(page.proxy.url), code: pages[0]?.room.code, hz }));
    pages.push(page);
    t.after(() => [page.room.leave(), page.proxy.close()]);
  }
  await until(() => pages.every(({ room }) => room.players.length === pages.length));
  await startMatch(...pages.map(({ room }) => room));
  await until(() => pages.every(({ room }) => room.players.every(({ id }) => room.loop.isReady(id))));
  return pages;
}

/** Resolves once `update` has run that many times on the page. Its last input stays. */
export function forSteps(page, count, update) {
  return new Promise((resolve) => {
    let step = 0;
    page.update = (g) => {
      update(g, step++);
      if (step < count) return;
      page.update = undefined;
      resolve();
    };
  });
}
