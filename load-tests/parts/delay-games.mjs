// The games of delay.mjs. Each is a function of its settings alone, so that a page and a referee can run its text.

/** Everyone runs to the right at 200 a second: by `me.set`, or with `ruled` by `move`. */
export function run({ namespace, rate, ruled }) {
  const player = { x: [0, 1e6] };
  return ruled
    ? {
        namespace,
        multiplayer: { rate, player, input: { x: [-1, 1] } },
        update: (g) => g.input({ x: 1 }),
        move: (_g, p, dt) => ({ x: p.x + p.input.x * 200 * dt }),
      }
    : { namespace, multiplayer: { rate, player }, update: (g, dt) => g.me.set({ x: g.me.x + 200 * dt }) };
}

/** The files of a game whose page draws a square for each player, and calls the `hooks` that a benchmark gives it. */
export function filesOf(make, settings, refereed) {
  const game = `(${make})(${JSON.stringify(settings)})`;
  const page = `<!doctype html><script src="room.js"></script><script src="game.js"></script><script>
    const [game, hooks] = [${game}, {}];
    window.g = Game({
      ...game,
      size: [800, 600],
      buttons: [{ id: "kick", key: "Space" }],
      update: (g, dt) => (hooks.update ?? game.update)?.(g, dt),
      draw(g, ctx) {
        hooks.draw?.(g);
        for (const { x, y = 0 } of g.players) ctx.fillRect(x % 800, y, 20, 20);
      },
    });</script>`;
  return {
    [`${settings.namespace}/index.html`]: page,
    ...(refereed && { [`${settings.namespace}/referee.js`]: `Game(${game});` }),
  };
}
