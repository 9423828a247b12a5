// A game with bots, for pages without a browser.
import assert from "node:assert/strict";
import { until } from "../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { openPage } from "../../../../tools/harness/screenless-page.mjs";

/**
 * Bots walk to the right, by `me.set` or with `moves` by input. Once for each memory a bot reports what it sees in an action,
 * tries a forbidden one, shoots and raises an effect.
 */
export function robots({ namespace, moves = false, multiplayer }) {
  const range = [0, 1e6];
  return {
    namespace,
    multiplayer: { bots: 3, player: { x: range, y: range }, ...(moves && { input: { x: [0, 1] } }), ...multiplayer },
    setup: (g) => g.shared.set({ reports: {}, left: [] }),
    onJoin(g, p) {
      g.secrets.set({ [p.id]: `secret of ${p.id}` });
      if (moves || g.isBot(p.id)) g.setPlayer(p.id, { x: 100, y: 50 });
    },
    onLeave: (g, p) => g.shared.set({ left: [...g.shared.left, [p.id, g.isBot(p.id)]] }),
    ...(moves && { move: (_g, p, dt) => ({ x: p.x + 60 * p.input.x * dt }) }),
    bot(b, dt) {
      if (moves) b.input({ x: 1 });
      else b.me.set({ x: b.me.x + 60 * dt });
      if (b.memory.reported) return;
      b.memory.reported = true;
      const secrets = [
        ...[b, b.latest, b.seenBy(b.me.id)].flatMap(({ players }) => players.map((p) => p.secret)),
        ...Object.values(b.secrets),
        ...Object.values(b.room.secrets),
      ];
      const seen = {
        secrets: [...new Set(secrets.filter(Boolean))],
        isListed: b.players.includes(b.me),
        axis: b.axis().x,
      };
      b.act("forbidden").then(({ ok }) => b.act("report", { ...seen, allowed: ok, host: b.isHost }));
      b.shoot({ x: b.me.x, y: 0, life: 600 });
      b.fx("hello", b.me.id);
    },
    onAction(g, from, name, data) {
      if (name === "end") return g.gameOver();
      const times = (g.shared.reports[from]?.times ?? 0) + 1;
      g.shared.set({ reports: { [from]: { ...data, times } } });
      return name === "report";
    },
  };
}

/** A page that leaves when the test ends, with its `effects`. On a hub it has a delayed link, and its `proxy`. */
export async function pageOf(t, hub, game, join = {}) {
  const effects = [];
  const proxy = hub && (await startProxy(hub, { delay: 20, jitter: 5 }));
  const options = { ...game, onFx: (_g, ...effect) => effects.push(effect) };
  const page = await openPage(options, { door: { hub: proxy?.url }, local: !hub, ...join });
  t.after(() => [page.room.leave(), proxy?.close()]);
  return { ...page, effects, proxy };
}

export const botsIn = (room) => room.players.filter(({ id }) => room.isBot(id));

/** Resolves once the page has drawn every bot well to the right of where it has it now. */
export async function seesBotsWalk({ room }) {
  const from = botsIn(room).map(({ id, x }) => [id, Math.max(x, 100)]);
  assert.ok(from.length);
  await until(() => from.every(([id, x]) => room.eased().players.find((p) => p.id === id).x > x + 20));
}
