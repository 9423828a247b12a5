// Two teams and one ball. Every page runs `move` and `simulate` ahead of the referee, so a kick shows at once.
import { noteGoal, scoreWin } from "./board.js";
import { bot } from "./bot.js";
import { dress, onLobbyAction } from "./looks.js";
import { BALL, H, MOUTH, NET, R, W } from "./pitch.js";
import { fillShop } from "./shop.js";
import { inBoth } from "./text.js";

const GOALS = 3;
const POSTS = [0, W].flatMap((x) => [H / 2 - MOUTH, H / 2 + MOUTH].map((y) => ({ x, y, vx: 0, vy: 0, r: 6, give: 0 })));
const KEYBOARD = globalThis.matchMedia?.("(pointer: fine)").matches;

/** Parts two discs that overlap, and bounces them. The one with more `give` takes more of both. */
function collide(a, b) {
  const far = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const [nx, ny, overlap] = [(b.x - a.x) / far, (b.y - a.y) / far, a.r + b.r - far];
  const bounce = 1.5 * Math.max(0, (a.vx - b.vx) * nx + (a.vy - b.vy) * ny);
  for (const disc of overlap > 0 ? [a, b] : []) {
    const [x, y] = [nx, ny].map((n) => (n * (disc === a ? -a.give : b.give)) / (a.give + b.give));
    Object.assign(disc, { x: disc.x + x * overlap, y: disc.y + y * overlap });
    Object.assign(disc, { vx: disc.vx + x * bounce, vy: disc.vy + y * bounce });
  }
}

/** Keeps the ball's `x` or `y` within that `reach` of the `middle`. */
function rebound(ball, axis, middle, reach, bounce) {
  const side = Math.sign(ball[axis] - middle);
  if (Math.abs(ball[axis] - middle) <= reach - BALL) return;
  Object.assign(ball, {
    [axis]: middle + side * (reach - BALL),
    [`v${axis}`]: -side * bounce * Math.abs(ball[`v${axis}`]),
  });
}

function lineUp(g, p) {
  const place = g.teams[p.team].indexOf(p.id);
  const [x, y] = [W / 2 + (p.team ? 1 : -1) * (150 + 45 * place), H / 2 + ([0, -110, 110][place] ?? 0)];
  g.setPlayer(p.id, { x, y, vx: 0, vy: 0 }, { snap: true });
}

function kickOff(g) {
  g.shared.set({ ball: { x: W / 2, y: H / 2, vx: 0, vy: 0, angle: 0, by: "" }, goal: null }, { snap: true });
  for (const p of g.players) lineUp(g, p);
}

// What only this page needs to know. An upright screen shows the pitch turned, with my goal at the bottom.
let [turn, hasKicked] = [0, false];
let bursts = [];

Game({
  title: "Kickoff",
  buttons: [{ id: "kick", label: "Kick", key: "Space" }],
  boards: { wins: { keep: "sum", reset: "weekly", label: inBoth((text) => text.wins) } },
  lobby: fillShop,
  multiplayer: {
    teams: 2,
    bots: 4,
    quick: true,
    countdown: 3,
    rate: 60,
    player: { x: [-R, W + R], y: [-R, H + R], vx: Number, vy: Number, reload: [0, 1], sign: { text: 2 } },
    input: { x: [-1, 1], y: [-1, 1], kick: Boolean },
  },

  setup(g) {
    g.shared.set({ score: [0, 0] });
    kickOff(g);
  },
  onJoin(g, p) {
    lineUp(g, p);
    dress(g);
  },
  onLobbyAction,

  update(g) {
    const { x, y } = g.axis();
    g.input({ x: turn ? -turn * y : x, y: turn ? turn * x : y, kick: g.button("kick") });
    hasKicked ||= g.button("kick");
  },

  bot,

  move(_g, { x, y, vx, vy, reload, input }, dt) {
    // Whoever is ready to kick runs slower. A diagonal is no faster, whatever a page sends.
    const top = (input.kick ? 170 : 230) / Math.max(1, Math.hypot(input.x, input.y));
    const towards = (v, way) => (way || Math.abs(v) > 2 ? v + (way * top - v) * 7 * dt : 0);
    [vx, vy] = [towards(vx, input.x), towards(vy, input.y)];
    return { x: x + vx * dt, y: y + vy * dt, vx, vy, reload: reload - dt };
  },

  simulate(g, dt) {
    const ball = { ...g.shared.ball, r: BALL, give: 3 };
    const discs = g.players.filter((p) => !p.away).map((p) => ({ ...p, r: R, give: 1 }));
    for (const p of discs) {
      const far = Math.hypot(ball.x - p.x, ball.y - p.y) || 1;
      if (!p.input.kick || p.reload || far > R + BALL + 9) continue;
      Object.assign(ball, { vx: p.vx / 2 + ((ball.x - p.x) / far) * 470, vy: p.vy / 2 + ((ball.y - p.y) / far) * 470 });
      [ball.by, p.reload] = [p.id, 0.3];
      g.fx("jump", { by: p.id, x: ball.x, y: ball.y });
    }
    const drag = Math.hypot(ball.vx, ball.vy) < 4 ? 0 : 1 - 1.3 * dt;
    Object.assign(ball, { x: ball.x + ball.vx * dt, y: ball.y + ball.vy * dt, vx: ball.vx * drag, vy: ball.vy * drag });
    for (const [i, p] of discs.entries()) {
      if (Math.hypot(ball.x - p.x, ball.y - p.y) < R + BALL) ball.by = p.id;
      for (const other of [...discs.slice(i + 1), ball, ...POSTS]) collide(p, other);
    }
    for (const post of POSTS) collide(ball, post);
    const inNet = Math.abs(g.shared.ball.x - W / 2) > W / 2;
    rebound(ball, "y", H / 2, inNet ? MOUTH : H / 2, inNet ? 0.1 : 0.75);
    rebound(ball, "x", W / 2, W / 2 + (Math.abs(ball.y - H / 2) < MOUTH ? NET : 0), inNet ? 0.1 : 0.75);
    const { x, y, vx, vy, angle, by } = ball;
    g.shared.set({ ball: { x, y, vx, vy, by, angle: (angle + ((vx + vy) * dt) / 40) % (2 * Math.PI) } });
    for (const p of discs) g.setPlayer(p.id, p);
  },

  // Goals count only here, so no page cheers for one that it merely predicted.
  host(g) {
    const { ball, goal, score } = g.shared;
    dress(g);
    if (!goal && Math.abs(ball.x - W / 2) > W / 2 + BALL) {
      const team = ball.x > W / 2 ? 0 : 1;
      // The last to touch the ball is the scorer, unless it is an own goal.
      const scorer = g.player(ball.by)?.team === team ? ball.by : "";
      g.shared.set({ goal: { team, scorer, until: g.now + 2 }, score: score.map((goals, i) => goals + +(i === team)) });
      g.fx("win", { x: ball.x, y: ball.y });
      if (scorer) g.earn(scorer, { coins: 1 });
      noteGoal(g, team);
    } else if (g.now > goal?.until && score[goal.team] >= GOALS) {
      scoreWin(g, goal.team);
      g.gameOver({ team: goal.team, text: `${GOALS}–${score[1 - goal.team]}` });
    } else if (g.now > goal?.until) kickOff(g);
  },

  onFx(g, from, name, at) {
    // Any page can send an effect. The referee's come from nobody.
    if (g.refereed && from) return;
    bursts = [...bursts.slice(-8), { ...at, born: g.now, size: name === "win" ? 240 : 34 }];
    g.sound(name, { volume: 0.5 });
  },

  draw(g, ctx, w, h) {
    const { ball, goal, score } = g.shared;
    turn = h > w ? (g.me.team ? -1 : 1) : 0;
    const [top, bottom] = [52, turn ? 120 : 26];
    const [across, down] = turn ? [H + 44, W + 2 * NET] : [W + 2 * NET + 30, H + 44];
    const scale = Math.min(w / across, (h - top - bottom) / down);
    const paint = (fillStyle, strokeStyle, lineWidth = 3) => Object.assign(ctx, { fillStyle, strokeStyle, lineWidth });
    const shape = (fill, stroke, trace) => [paint(fill, stroke).beginPath(), trace(), ctx.fill(), ctx.stroke()];
    const box = (x, y, w, h, fill, stroke = "#0000") => shape(fill, stroke, () => ctx.rect(x, y, w, h));
    const disc = (x, y, r, fill, stroke = "#0000") => shape(fill, stroke, () => ctx.arc(x, y, r, 0, 7));
    const text = (words, x, y, size, fillStyle) =>
      Object.assign(ctx, { fillStyle, font: `800 ${size}px system-ui`, textAlign: "center" }).fillText(words, x, y);

    box(0, 0, w, h, "#14452c");
    ctx.save();
    const [cos, sin] = [scale * (1 - Math.abs(turn)), -scale * turn];
    ctx.transform(cos, sin, -sin, cos, w / 2, (h + top - bottom) / 2);
    ctx.translate(-W / 2, -H / 2);
    for (let x = 0; x < W; x += 70) box(x, 0, 70, H, x % 140 ? "#2c8a4e" : "#319556");
    for (const [x, across] of [
      [0, W / 2],
      [W / 2, W / 2],
    ])
      box(x, 0, across, H, "#0000", "#e8ffeeb0");
    for (const x of [0, W - 110]) box(x, H / 2 - 140, 110, 280, "#0000", "#e8ffeeb0");
    disc(W / 2, H / 2, 70, "#0000", "#e8ffeeb0");
    for (const [team, x] of [-NET, W].entries())
      box(x, H / 2 - MOUTH, NET, 2 * MOUTH, `${g.teamColor(team)}88`, "#fff");
    for (const { x, y, r } of POSTS) disc(x, y, r, "#fff", "#10301f");
    for (let i = 1; i < 7; i++) disc(ball.x - ball.vx * i * 0.012, ball.y - ball.vy * i * 0.012, BALL - i, "#ffffff22");
    for (const p of g.players) {
      if (p.id === g.me.id) disc(p.x, p.y, R + 9, "#ffffff30", "#ffffff70");
      disc(p.x, p.y, R, g.teamColor(p.team) + (p.away ? "55" : ""), p.input.kick ? "#fff" : "#10301f");
    }
    disc(ball.x, ball.y, BALL, "#fff", "#10301f");
    for (const i of [0, 2.1, 4.2])
      disc(ball.x + 6 * Math.cos(ball.angle + i), ball.y + 6 * Math.sin(ball.angle + i), 3, "#223");
    for (const { x, y, born, size } of bursts) {
      const age = (g.now - born) / (0.2 + size / 200);
      for (let i = 0; age < 1 && i < size / 4; i++) {
        const far = size * Math.sqrt(age) * (0.4 + (i % 7) / 10);
        disc(x + far * Math.cos(i * 2.4), y + far * Math.sin(i * 2.4), 6 * (1 - age), `hsl(${i * 47} 95% 75%)`);
      }
    }
    ctx.restore();

    for (const { x, y, name, sign } of g.players) {
      const [dx, dy] = [x - W / 2, y - H / 2];
      const [left, middle] = [w / 2 + dx * cos - dy * sin, (h + top - bottom) / 2 + dx * sin + dy * cos];
      text(sign, left, middle + 8 * scale, 23 * scale, "#fff");
      text(name, left, middle + (R + 9) * scale + 11, 12, "#fff");
    }
    for (const team of [0, 1]) text(score[team], w / 2 + (team ? 62 : -62), 40, 34, g.teamColor(team));
    text(`first to ${GOALS}`, w / 2, 33, 13, "#cfe9d8");
    if (goal) text("GOAL!", w / 2, h / 2, Math.min(w / 5, 110), g.teamColor(goal.team));
    if (goal?.scorer === g.me.id) text("+1 coin for the shop", w / 2, h / 2 + 32, 18, "#ffd43b");
    if (KEYBOARD && !turn && !hasKicked) text("Arrows run · Space kicks", w / 2, h - 10, 15, "#cfe9d8");
  },
});
