// Be the first to ten coins. Change something and save: the playground reloads.
// To have the hub run the rules, add a file referee.js with the line: import "./main.js";

const SIZE = 600;
const SPEED = 260;
const GOAL = 10;

const anywhere = () => ({ x: 40 + Math.random() * (SIZE - 80), y: 40 + Math.random() * (SIZE - 80) });

Game({
  size: [SIZE, SIZE],
  // The fields that each player sets, with their ranges.
  multiplayer: { player: { x: [20, SIZE - 20], y: [20, SIZE - 20] } },

  // Runs on every screen when a match starts. Only the shared writes of the host or the referee count.
  setup(g) {
    g.me.set(g.spawnNear());
    g.shared.set({ coin: anywhere(), score: {} });
  },

  // Runs 60 times a second. Each player moves themselves.
  update(g, dt) {
    const { x, y } = g.axis();
    g.me.set({ x: g.me.x + x * SPEED * dt, y: g.me.y + y * SPEED * dt });
  },

  // The rules: they run on one screen, the host, or on the referee. All that they need belongs in g.shared.
  host(g) {
    const { coin, score } = g.shared;
    const finder = g.players.find((p) => Math.hypot(p.x - coin.x, p.y - coin.y) < 32);
    if (!finder) return;
    const coins = (score[finder.id] ?? 0) + 1;
    g.shared.set({ coin: anywhere(), score: { [finder.id]: coins } }, { snap: true });
    g.fx("coin");
    if (coins === GOAL) g.gameOver(finder.id);
  },

  onFx: (g) => g.sound("coin"),

  draw(g, ctx) {
    const disc = ({ x, y }, radius, color) => {
      ctx.fillStyle = color;
      ctx.beginPath();
      ctx.arc(x, y, radius, 0, 2 * Math.PI);
      ctx.fill();
    };
    ctx.font = "bold 20px system-ui";
    ctx.textAlign = "center";
    disc(g.shared.coin, 12, "gold");
    for (const p of g.players) {
      disc(p, 20, p.color);
      ctx.fillText(`${p.id === g.me.id ? "You" : p.name}: ${g.shared.score[p.id] ?? 0}`, p.x, p.y - 30);
    }
  },
});
