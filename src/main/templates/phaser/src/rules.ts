// The page and the referee both import this, so nothing here may use the DOM or Phaser.
import type { G, GameOptions, Player } from "roomhub";

export const SIZE = 720;
export const MIDDLE = SIZE / 2;
export const RINK_RADIUS = 300;
export const PUCK_RADIUS = 30;
export const GOAL = 5;
export const DASH_SECONDS = 1.5;
const THRUST = 700;
const DASH_SPEED = 380;
const FRICTION = 1.6;

export interface Puck {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Seconds until the next dash. */
  rest: number;
}

export interface Shared {
  score: Record<string, number>;
}

export type Match = G<Shared, Puck>;

export const fromMiddle = ({ x, y }: Puck) => Math.hypot(x - MIDDLE, y - MIDDLE);

function place(g: Match, id: string): void {
  const angle = (2 * Math.PI * g.players.findIndex((player) => player.id === id)) / g.players.length;
  const [x, y] = [MIDDLE - 150 * Math.cos(angle), MIDDLE - 150 * Math.sin(angle)];
  g.setPlayer(id, { x, y, vx: 0, vy: 0, rest: 0 }, { snap: true });
}

function bounce(g: Match, a: Player<Puck>, b: Player<Puck>): void {
  const gap = Math.hypot(b.x - a.x, b.y - a.y);
  if (gap >= 2 * PUCK_RADIUS) return;
  const [nx, ny] = gap ? [(b.x - a.x) / gap, (b.y - a.y) / gap] : [1, 0];
  const apart = PUCK_RADIUS - gap / 2;
  const push = Math.max(0, (a.vx - b.vx) * nx + (a.vy - b.vy) * ny) * 1.2;
  g.setPlayer(a.id, { x: a.x - nx * apart, y: a.y - ny * apart, vx: a.vx - nx * push, vy: a.vy - ny * push });
  g.setPlayer(b.id, { x: b.x + nx * apart, y: b.y + ny * apart, vx: b.vx + nx * push, vy: b.vy + ny * push });
  if (push > 150) g.fx("hit");
}

export const rules: GameOptions<Shared, Puck> = {
  namespace: "my-game",
  size: [SIZE, SIZE],
  multiplayer: {
    max: 6,
    // Whoever is alone plays against a bot.
    bots: 2,
    rate: 30,
    countdown: 3,
    player: { x: [0, SIZE], y: [0, SIZE], vx: Number, vy: Number, rest: Number },
    // A page sends only this, so it cannot put itself where it likes.
    input: { x: [-1, 1], y: [-1, 1], dash: Boolean },
  },

  setup: (g) => g.shared.set({ score: {} }),
  onJoin: (g, player) => place(g, player.id),

  // move and simulate run on the referee, and ahead of it on each page, so that the controls answer at once.
  move(_g, { input, vx, vy, rest }, dt) {
    const length = Math.hypot(input.x, input.y);
    const dashes = input.dash && rest === 0 && length > 0;
    const gain = dashes ? DASH_SPEED / length : (THRUST * dt) / Math.max(1, length);
    return { vx: vx + input.x * gain, vy: vy + input.y * gain, rest: dashes ? DASH_SECONDS : Math.max(0, rest - dt) };
  },

  simulate(g, dt) {
    const kept = 1 - FRICTION * dt;
    for (const { id, x, y, vx, vy } of g.players) {
      g.setPlayer(id, { x: x + vx * dt, y: y + vy * dt, vx: vx * kept, vy: vy * kept });
    }
    for (let a = 0; a < g.players.length; a++) {
      for (let b = 0; b < a; b++) bounce(g, g.players[a], g.players[b]);
    }
  },

  // Only the referee runs this, so a score is never a guess. A fall gives everyone else a point.
  host(g) {
    for (const fallen of g.players.filter((player) => fromMiddle(player) > RINK_RADIUS)) {
      g.fx("boom", { x: fallen.x, y: fallen.y });
      place(g, fallen.id);
      for (const { id } of g.players.filter(({ id }) => id !== fallen.id)) {
        g.shared.set({ score: { [id]: (g.shared.score[id] ?? 0) + 1 } });
      }
    }
    const winners = g.players.filter(({ id }) => g.shared.score[id] >= GOAL);
    if (winners.length) g.gameOver(winners.length === 1 ? winners[0].id : { text: "A draw" });
  },
};
