// Runners race for stars. Whoever is "it" gets none, and is a little faster.
const SIZE = 600;
const R = 20;
const GOAL = 12;

const anywhere = () => ({ x: 60 + Math.random() * (SIZE - 120), y: 60 + Math.random() * (SIZE - 140) });
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const touching = (a, b) => distance(a, b) < 2 * R;

/** Moves `g.me`, who is a person or a bot. */
function run(g, { x, y }, dt) {
  const step = (g.shared.it === g.me.id ? 290 : 250) * dt;
  g.me.set({ x: g.me.x + x * step, y: g.me.y + y * step });
}

/** Where a bot wants to be: on the runner who is near and has many stars, or on the star while "it" is far enough. */
function goalOf(b) {
  const { me, shared, memory } = b;
  const it = b.player(shared.it);
  const cost = (p) => distance(p, me) - 10 * (shared.stars[p.id] ?? 0);
  if (it === me) return b.players.filter((p) => p !== me && !p.away).sort((p, q) => cost(p) - cost(q))[0] ?? me;
  // An "it" who stands still scares nobody, and so cannot guard the star for ever.
  const isComing = it && memory.it && distance(it, memory.it) > 5;
  memory.it = it && { x: it.x, y: it.y };
  if (!isComing || distance(it, me) > 170 - 80 * memory.nerve) return shared.star;
  // Leaning towards the middle keeps it out of the corners.
  return { x: me.x + (me.x - it.x) + (SIZE / 2 - me.x) / 3, y: me.y + (me.y - it.y) + (SIZE / 2 - me.y) / 3 };
}

Game({
  title: "Tag",
  size: [SIZE, SIZE],
  multiplayer: { max: 8, bots: 4, quick: true, player: { x: [R, SIZE - R], y: [R, SIZE - R] } },

  setup(g) {
    g.me.set(g.spawnNear({ gap: 200 }), { snap: true });
    g.shared.set({ star: anywhere(), stars: {} });
  },
  onJoin(g, p) {
    if (g.isBot(p.id)) g.setPlayer(p.id, g.spawnNear({ gap: 200 }), { snap: true });
  },

  // Every page moves its own player.
  update: (g, dt) => run(g, g.axis(), dt),

  // The host moves the bots. Like a person, a bot looks up a few times a second, and aims a little off.
  bot(b, dt) {
    const { me, memory } = b;
    memory.nerve ??= Math.random();
    if (b.now > (memory.looksAt ?? 0)) {
      const goal = goalOf(b);
      const angle = Math.atan2(goal.y - me.y, goal.x - me.x) + (Math.random() - 0.5) * 0.8;
      const push = b.shared.it === me.id ? 0.8 : 0.58 + 0.17 * memory.nerve;
      memory.stick = { x: Math.cos(angle) * push, y: Math.sin(angle) * push };
      memory.looksAt = b.now + 0.2 + 0.3 * Math.random();
    }
    run(b, memory.stick, dt);
  },

  // One page, the host, applies the rules.
  host(g) {
    if (!g.online && g.players.some((p) => p !== g.me && !g.isBot(p.id))) return; // cut off: the others have a new host
    const present = g.players.filter((p) => !p.away);
    const it = present.find((p) => p.id === g.shared.it);
    const runners = present.filter((p) => p !== it);
    const caught = it ? g.now > g.shared.safeUntil && runners.find((p) => touching(p, it)) : pick(runners);
    // Someone stands in for an "it" who is away, until that one is back: a reload is no way out.
    if (g.player(g.shared.it)?.away) g.shared.set({ it: null, owing: g.shared.it });
    const next = runners.find((p) => p.id === g.shared.owing) ?? caught;
    if (present.length < 2) g.shared.set({ it: null });
    else if (next) g.shared.set({ it: next.id, safeUntil: g.now + 1.5 });
    if (g.shared.it === g.shared.owing) g.shared.set({ owing: null });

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
    if (matchMedia("(pointer: fine)").matches) text("Arrows or WASD to run", SIZE / 2, 540, 16, "#aab4e8");
    text(it === g.me.id ? "You're it! Catch someone." : `First to ${GOAL} stars wins`, SIZE / 2, 570, 24, "#aab4e8");
    disc(star, 28 + 3 * Math.sin(g.now * 5), "#ffd43b22");
    text("★", star.x, star.y, 42, "#ffd43b");
    for (const p of g.players) {
      if (p.id === it) disc(p, R + 11 + 3 * Math.sin(g.now * 9), g.now > safeUntil ? "#ff3b5caa" : "#ff3b5c33");
      if (p.id === g.me.id) disc(p, R + 3, "#fff");
      disc(p, R, p.away ? "#667" : p.color);
      text(stars[p.id] ?? 0, p.x, p.y, 21, "#0b0e17");
      text(p.id === it ? `${p.name} is IT` : p.name, p.x, p.y + (p.y < SIZE - 60 ? 42 : -42), 18, "#eef1f8");
    }
  },
});
