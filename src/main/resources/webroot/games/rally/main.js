// A car steers toward the direction held. Pages send only that: the referee drives the cars, and times their laps.
import { bot } from "./bot.js";
import { BOOST_EVERY, drive, isBoosting, lineUp } from "./car.js";
import { distance, GATES, H, LAPS, LINE, nextGate, ROAD, road, standings, W } from "./track.js";

const TREES = Array.from({ length: 70 }, (_, i) => road(i / 70, i % 4 ? 150 + ((i * 53) % 110) : -170));

/** What this page has played the sounds for. */
let heard;

Game({
  title: "Rally",
  world: [W, H],
  buttons: [{ id: "boost", label: "Boost", key: "Space" }],
  boards: { lap: { keep: "lowest", label: "Best lap, in seconds" } },
  multiplayer: {
    bots: 4,
    quick: true,
    countdown: 3,
    rate: 30,
    player: {
      x: [0, W],
      y: [0, H],
      angle: [-Math.PI, Math.PI],
      vx: Number,
      vy: Number,
      reload: [0, BOOST_EVERY],
      // The next gate, when this lap began, and the last and the best lap's time. A time is 0 until there is one.
      gate: Number,
      lapFrom: Number,
      lap: Number,
      best: Number,
    },
    input: { x: [-1, 1], y: [-1, 1], boost: Boolean },
  },

  setup(g) {
    heard = { gate: g.me.gate, boost: false };
  },
  onJoin: lineUp,

  update(g) {
    g.input({ ...g.axis(), boost: g.pressed("boost") });
    const [gate, boost] = [g.me.gate, isBoosting(g.me)];
    if (gate > heard.gate) g.sound(heard.gate % GATES ? "click" : "coin");
    if (boost && !heard.boost) g.sound({ type: "noise", freq: 300, to: 2500, duration: 0.7 });
    heard = { gate, boost };
  },

  bot,
  move: drive,

  host(g) {
    for (const { id, lap, best } of g.players) {
      if (!lap || (best && best <= lap)) continue;
      g.setPlayer(id, { best: lap });
      g.score("lap", id, lap);
    }
    const winner = g.players.find((p) => p.gate > LAPS * GATES);
    if (winner) g.gameOver(winner.id);
  },

  draw(g, ctx, w, h) {
    g.camera.zoom = Math.sqrt(w * h) / 820;
    g.camera.follow(g.me.x, g.me.y);
    for (let x = 0; x < W; x += 100) box(ctx, x, 0, 101, H, x % 200 ? "#3f8f4f" : "#459655");
    ctx.beginPath();
    for (const { x, y } of LINE) ctx.lineTo(x, y);
    ctx.closePath();
    stroke(ctx, 2 * ROAD + 20, "#f4f1ea");
    stroke(ctx, 2 * ROAD + 20, "#e5484d", [30, 30]);
    stroke(ctx, 2 * ROAD, "#3a3f4d");
    stroke(ctx, 4, "#ffffff55", [26, 34]);
    const start = road(0);
    for (let i = 0; i < 10; i++) box(ctx, start.x + (i % 2) * 15 - 15, start.y - ROAD + i * 15, 15, 15, "#fff");
    for (const { x, y } of TREES) {
      box(ctx, x - 24, y - 22, 62, 62, "#0003", 31);
      box(ctx, x - 30, y - 30, 60, 60, "#25683a", 30);
      box(ctx, x - 22, y - 23, 34, 34, "#2f7d45", 17);
    }
    const gate = nextGate(g.me);
    // The marker stays in view, so that a driver who missed a gate finds the way back.
    const share = Math.min(1, 220 / distance(g.me, gate));
    const marker = { x: g.me.x + (gate.x - g.me.x) * share, y: g.me.y + (gate.y - g.me.y) * share };
    box(ctx, marker.x - 14, marker.y - 14, 28, 28, "#ffd43baa", 14);
    for (const p of g.players) {
      ctx.save();
      ctx.translate(p.x, p.y);
      text(ctx, p.name, 0, -32, 17, "center");
      ctx.rotate(p.angle);
      if (isBoosting(p)) box(ctx, -20, -6, -20 - Math.random() * 22, 12, "#ffb02e", 6);
      for (const x of [-17, 8]) box(ctx, x, -15, 11, 30, "#14161c", 3);
      box(ctx, -22, -12, 46, 24, p.away ? "#889" : p.color, 8);
      box(ctx, 2, -9, 9, 18, "#10203acc", 3);
      box(ctx, -25, -14, 6, 28, "#f4f1ea", 2);
      ctx.restore();
    }
  },

  overlay(g, ctx, w, h) {
    const hasKeys = matchMedia("(pointer: fine)").matches;
    if (hasKeys && g.now < g.startsAt + 4) text(ctx, "Hold the arrows the way to go", w / 2, h - 24, 18, "center");
    // On a narrow screen the shell's notices take the top row.
    if (w < 500) ctx.translate(0, 40);
    const order = standings(g);
    box(ctx, 12, 12, 156, 82 + 20 * order.length, "#0b0e17cc", 10);
    const { gate, reload, lapFrom, best } = g.me;
    text(ctx, `Lap ${Math.min(LAPS, Math.ceil(gate / GATES) || 1)} of ${LAPS}`, 24, 38, 20);
    text(ctx, lapFrom && g.room.started ? `${Math.max(0, g.now - lapFrom).toFixed(1)} s` : "–", 24, 78, 13);
    if (best) text(ctx, `Best ${best.toFixed(2)}`, 156, 78, 13, "right");
    const charge = 1 - reload / BOOST_EVERY;
    box(ctx, 24, 46, 132 * charge, 14, charge < 1 ? "#566" : "#c2570c", 7);
    if (charge === 1) text(ctx, hasKeys ? "BOOST · Space" : "BOOST", 90, 57, 10, "center");
    for (const [place, p] of order.entries()) {
      box(ctx, 24, 91 + 20 * place, 10, 10, p.color, 5);
      text(ctx, `${place + 1}. ${p.name.slice(0, 13)}`, 40, 101 + 20 * place, 13);
    }
  },
});

function stroke(ctx, lineWidth, strokeStyle, dashes) {
  Object.assign(ctx, { lineWidth, strokeStyle, lineJoin: "round" }).setLineDash(dashes ?? []);
  ctx.stroke();
}

function box(ctx, x, y, w, h, fillStyle, radius = 0) {
  Object.assign(ctx, { fillStyle }).beginPath();
  // Safari 15 has only square corners.
  (ctx.roundRect ?? ctx.rect).call(ctx, x, y, w, h, radius);
  ctx.fill();
}

function text(ctx, words, x, y, size, textAlign = "left") {
  Object.assign(ctx, { fillStyle: "#fff", font: `bold ${size}px system-ui`, textAlign }).fillText(words, x, y);
}
