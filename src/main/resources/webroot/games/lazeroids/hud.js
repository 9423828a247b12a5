// Draws what lies over the world.
import { neon, write } from "./pen.js";
import { clamp, clock, distance, flies } from "./world.js";

const KEYBOARD = globalThis.matchMedia?.("(pointer: fine)").matches;

/** Where a ship is on the screen. */
const onScreen = ({ camera: { view, zoom } }, { x, y }) => [(x - view.x) * zoom, (y - view.y) * zoom];

/** Sorting a thousand ships is too much for every frame. */
const SURVEY_MS = 250;
/** @type {{ at: number, ranked: any[], nearest: Set<string> }} */
let survey = { at: -Infinity, ranked: [], nearest: new Set() };

function surveyShips(g) {
  const others = g.players.filter((ship) => ship.id !== g.me.id && flies(ship));
  const me = { x: g.me.x, y: g.me.y };
  const apart = others.map((ship) => ({ id: ship.id, by: distance(ship, me) })).sort((a, b) => a.by - b.by);
  survey = {
    at: performance.now(),
    ranked: g.players.toSorted((a, b) => b.score - a.score).map((ship, index) => ({ ship, place: index + 1 })),
    nearest: new Set(apart.slice(0, 64).map(({ id }) => id)),
  };
}

export function overlay(g, ctx, w, h) {
  if (performance.now() > survey.at + SURVEY_MS) surveyShips(g);
  drawPointers(g, ctx, w, h);
  drawLeaders(g, ctx, w);
  ctx.textAlign = "center";
  const hint = clamp(9 - (performance.now() - clock.began) / 1000, 0, 1);
  if (!g.me.alive) write(ctx, "SHIP LOST", w / 2, h * 0.42, 30, "#ff8ad8");
  else if (KEYBOARD)
    write(ctx, "← → turn    ↑ thrust    ↓ brake    Space fire    Z zoom", w / 2, h - 28, 15, "#cfe0ff", hint, w - 16);
}

/** An arrow at the screen's edge for each of the nearest ships that are off it. */
function drawPointers(g, ctx, w, h) {
  const others = g.players.filter((ship) => survey.nearest.has(ship.id) && flies(ship));
  const placed = others.map((ship) => {
    const [left, top] = onScreen(g, ship);
    const [x, y] = [left - w / 2, top - h / 2];
    return { ship, x, y, out: Math.max(Math.abs(x) / (w / 2 - 16), Math.abs(y) / (h / 2 - 16)) };
  });
  for (const { ship, x, y, out } of placed
    .filter((each) => each.out > 1.08)
    .sort((a, b) => a.out - b.out)
    .slice(0, 8)) {
    ctx.save();
    ctx.translate(w / 2 + x / out, h / 2 + y / out);
    ctx.rotate(Math.atan2(y, x));
    ctx.beginPath();
    for (const side of [-1, 0, 1]) ctx.lineTo(side ? -2 : 4, 7 * side);
    neon(ctx, ship.color, clamp(1.6 / out, 0.45, 1), 1.8);
    ctx.restore();
  }
}

function drawLeaders(g, ctx, w) {
  const [top, size, width] = w < 600 ? [3, 12, 164] : [7, 14, 200];
  const { ranked } = survey;
  const myId = g.me.id;
  const rows = ranked.filter(({ ship, place }) => place <= top || ship.id === myId);
  const height = size * (3.6 + 1.55 * rows.length);
  // It fades for my ship.
  const [myX, myY] = onScreen(g, g.me);
  const alpha = clamp(Math.max(myX - width - 34, myY - height - 10) / 40, 0.2, 1);
  ctx.beginPath();
  // Safari 15 has only square corners.
  (ctx.roundRect ?? ctx.rect).call(ctx, 10, 10, width + 24, height, 10);
  Object.assign(ctx, { fillStyle: "#050616", globalAlpha: 0.55 * alpha });
  ctx.fill();
  const row = (y, left, right, color, rightColor) => {
    ctx.textAlign = "left";
    write(ctx, left, 22, y, size, color, alpha, width - 4 * size);
    ctx.textAlign = "right";
    write(ctx, right, 22 + width, y, size, rightColor, alpha);
  };
  row(12 + size * 1.6, "LAZEROIDS", ranked.length > 1 ? `${ranked.length} ships` : "", "#8ff0ff", "#8793bd");
  rows.forEach(({ ship, place }, index) => {
    const isMe = ship.id === g.me.id;
    row(
      12 + size * (3.6 + 1.55 * index),
      `${place}. ${ship.name}`,
      `${ship.score}`,
      isMe ? "#fff" : ship.color,
      isMe ? "#fff" : "#aab6dd",
    );
  });
}
