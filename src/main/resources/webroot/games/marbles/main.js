// Marbles roll over an island for gems. One that goes over the edge loses two. scene.js does the drawing.
import { bot } from "./bot.js";
import { apart, ISLAND, onIsland, pushed, roll, startingPlace } from "./marble.js";
import { drawScene } from "./scene.js";

const GOAL = 10;
const mine = { dashAt: 0 };

function newGem(g) {
  const [angle, far] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * (ISLAND - 1.5)];
  const gem = { x: Math.cos(angle) * far, z: Math.sin(angle) * far };
  return g.players.some((p) => apart(p, gem) < 2) && Math.random() < 0.95 ? newGem(g) : gem;
}

Game({
  title: "Marbles",
  canvas: false,
  buttons: [{ id: "dash", label: "Dash", key: "Space" }],
  multiplayer: {
    bots: 4,
    quick: true,
    countdown: 3,
    // x, y, z and the quaternion's four are interpolated on other screens.
    player: { x: Number, y: Number, z: Number, vx: Number, vz: Number, qx: Number, qy: Number, qz: Number, qw: Number },
  },

  setup(g) {
    mine.dashAt = 0;
    // After a reload my fields are as they were, so the marble rolls on, or falls on.
    if (!Math.hypot(g.me.qx, g.me.qy, g.me.qz, g.me.qw)) g.me.set(startingPlace(g), { snap: true });
    g.shared.set({ gems: [newGem(g), newGem(g)], score: {} });
  },
  onJoin(g, p) {
    if (g.isBot(p.id)) g.setPlayer(p.id, startingPlace(g), { snap: true });
  },

  update: (g, dt) => roll(g, mine, g.axis(), g.pressed("dash"), dt),
  bot,

  host(g) {
    if (!g.online && g.players.some((p) => p !== g.me && !g.isBot(p.id))) return; // cut off: the others have a new host
    for (const [index, gem] of g.shared.gems.entries()) {
      const finder = g.players.find((p) => onIsland(p) && apart(p, gem) < 1.6);
      if (!finder) continue;
      const count = (g.shared.score[finder.id] ?? 0) + 1;
      const gems = g.shared.gems.map((old, at) => (at === index ? newGem(g) : old));
      g.shared.set({ gems, score: { [finder.id]: count } }, { snap: true });
      g.fx("coin");
      if (count === GOAL) return g.gameOver(finder.id);
    }
  },

  onAction(g, from, name, hit) {
    if (name === "bump") {
      const struck = g.isBot(hit?.id) && g.player(hit.id);
      const isFair = struck && [hit.vx, hit.vz].every((speed) => Number.isFinite(speed) && Math.abs(speed) < 60);
      return isFair ? g.setPlayer(struck.id, pushed(struck, hit)) : false;
    }
    g.shared.set({ score: { [from]: Math.max(0, (g.shared.score[from] ?? 0) - 2) } });
    g.fx("lose");
  },

  onFx(g, _from, name, data) {
    g.sound(name, { volume: 0.5 });
    if (name === "hit" && data.id === g.me.id) g.me.set(pushed(g.me, data));
  },

  frame: (g) => drawScene(g, GOAL),
});
