// Runners race for stars. Whoever is "it" gets none, and is a little faster.
const SIZE = 600;
const R = 20;
const GOAL = 12;

const anywhere = () => ({ x: 60 + Math.random() * (SIZE - 120), y: 60 + Math.random() * (SIZE - 140) });
const touching = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 2 * R;

Game({
  title: "Tag",
  size: [SIZE, SIZE],
  multiplayer: { max: 8, player: { x: [R, SIZE - R], y: [R, SIZE - R] } },

  setup(g) {
    g.me.set(g.spawnNear({ gap: 200 }), { snap: true });
    g.shared.set({ star: anywhere(), stars: {} });
  },

  // Every page moves its own player.
  update(g, dt) {
    const { x, y } = g.axis();
    const step = (g.shared.it === g.me.id ? 290 : 250) * dt;
    g.me.set({ x: g.me.x + x * step, y: g.me.y + y * step });
  },

  // One page, the host, applies the rules.
  host(g) {
    const it = g.player(g.shared.it);
    const runners = g.players.filter((p) => p.id !== it?.id && !p.away);
    const caught = it ? g.now > g.shared.safeUntil && runners.find((p) => touching(p, it)) : runners[1];
    if (caught) g.shared.set({ it: caught.id, safeUntil: g.now + 1.5 });
    if (runners.length === 0) g.shared.set({ it: null });

    const finder = runners.find((p) => touching(p, g.shared.star));
    if (!finder) return;
    const count = (g.shared.stars[finder.id] ?? 0) + 1;
    g.shared.set({ star: anywhere(), stars: { [finder.id]: count } }, { snap: true });
    if (count === GOAL) g.gameOver(finder.id);
  },

  draw(g, ctx) {
    const { it, star, stars, safeUntil } = g.shared;
    const disc = ({ x, y }, radius, color) => {
      ctx.fillStyle = color;
      ctx.beginPath();
      ctx.arc(x, y, radius, 0, 2 * Math.PI);
      ctx.fill();
    };
    const text = (words, x, y, size, color) => {
      Object.assign(ctx, { font: `bold ${size}px system-ui`, textAlign: "center", fillStyle: color });
      ctx.fillText(words, x, y + size / 3);
    };
    for (let tile = 0; tile < 81; tile++) {
      ctx.fillStyle = tile % 2 ? "#232a52" : "#272f5c";
      ctx.fillRect((tile % 9) * 67, Math.floor(tile / 9) * 67, 68, 68);
    }
    text(it === g.me.id ? "You're it! Catch someone." : `First to ${GOAL} stars wins`, SIZE / 2, 570, 24, "#aab4e8");
    disc(star, 28 + 3 * Math.sin(g.now * 5), "#ffd43b22");
    text("★", star.x, star.y, 42, "#ffd43b");
    for (const p of g.players) {
      if (p.id === it) disc(p, R + 11 + 3 * Math.sin(g.now * 9), g.now > safeUntil ? "#ff3b5caa" : "#ff3b5c33");
      if (p.id === g.me.id) disc(p, R + 3, "#fff");
      disc(p, R, p.away ? "#667" : p.color);
      text(p.id === it ? "IT" : (stars[p.id] ?? 0), p.x, p.y, 21, "#0b0e17");
      text(p.name, p.x, p.y + R + 22, 18, "#eef1f8");
    }
  },
});
