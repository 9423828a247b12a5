// Pages without a browser that play a match with input, each on a link of its own.
import { startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { openPage, refereeOf } from "../../../../tools/harness/screenless-page.mjs";

/** Players walk at 200 a second. Their fields count their inputs, and `trail` is a digest of those in their order. */
export function walk({ namespace, rate = 20 }) {
  return {
    namespace,
    multiplayer: {
      rate,
      player: { x: [-1e5, 1e5], y: [-1e5, 1e5], steps: Number, taps: Number, trail: Number },
      input: { x: [-1, 1], y: [-1, 1], tap: Boolean },
    },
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

/** The files that give each `[makeGame, settings]` a referee. */
export const refereesOf = (...games) =>
  Object.fromEntries(games.map(([make, settings]) => [`${settings.namespace}/referee.js`, refereeOf(make, settings)]));

/**
 * A running match with a page for each of `links`, the first of which hosts unless a referee does. A page has its `proxy`,
 * and its `effects` so far. It calls its own `update` and `frame`, once a test has given it those.
 * A link's `to` gives the hub for each new connection.
 */
export async function matchOf(t, hub, game, links) {
  const pages = [];
  for (const { to = () => hub, ...link } of links) {
    const page = {
      effects: [],
      proxy: await startProxy(
        {
          get port() {
            return to().port;
          },
        },
        link,
      ),
    };
    const options = {
      ...game,
      update: (g, dt) => page.update?.(g, dt),
      frame: (g) => page.frame?.(g),
      onFx: (_g, ...effect) => page.effects.push(effect),
    };
    Object.assign(page, await openPage(options, { door: { hub: page.proxy.url }, code: pages[0]?.room.code }));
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
