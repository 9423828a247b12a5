// Sparks and sounds follow from the things that come and go, so they need no messages of their own.
import { halo, neon } from "./pen.js";
import { distance, FIELD, flies, polar, ROCKS, random, TURN } from "./world.js";

let seenBefore = new Map();
let sparks = [];
let rings = [];
/** @type {{ stop(): void } | null} */
let engine = null;

export function noticeEvents(g, things) {
  const seen = new Map(things.map((thing) => [thing.id, thing]));
  const play = (tone, at, volume) => g.sound(tone, { volume: volume * (1 - distance(at, g.me) / 1100) });
  for (const thing of things.filter(({ id }) => !seenBefore.has(id))) {
    if (thing.kind === "shot") play("shoot", thing, thing.owner === g.me.id ? 0.5 : 0.2);
    if (thing.kind !== "wreck") continue;
    burst(thing, g.player(thing.owner)?.color ?? "#fff", 70);
    burst(thing, "#ffd9a0", 35);
    play("boom", thing, 1);
  }
  for (const old of seenBefore.values()) {
    const rock = old.kind === "rock" && ROCKS[old.size];
    if (!rock || seen.has(old.id) || old.life < FIELD.fade || distance(old, g.me) > 1400) continue;
    burst(old, rock.color, 14 + 12 * old.size);
    play({ freq: 2400 / old.size, to: 80, duration: 0.2 * old.size, type: "noise" }, old, 0.7);
  }
  seenBefore = seen;
  if (g.me.thrust === !!engine) return;
  engine?.stop();
  engine = g.me.thrust ? g.sound({ freq: 180, type: "noise" }, { loop: true, volume: 0.5 }) : null;
}

function burst({ x, y }, color, count) {
  rings.push({ x, y, color, reach: 2.2 * count, left: 1 });
  for (let i = 0; i < count; i++) {
    const [vx, vy] = polar(random(0, TURN), random(30, 140 + 4 * count));
    sparks.push({ x, y, vx, vy, color, left: 1, span: random(0.4, 1.3) });
  }
}

export function moveSparks(g, dt) {
  for (const ship of g.players.filter((each) => each.near && each.thrust && flies(each))) {
    const [dx, dy] = polar(ship.rot + random(-0.25, 0.25), -1);
    const [x, y, vx, vy] = [ship.x + dx * 16, ship.y + dy * 16, ship.vx / 3 + dx * 150, ship.vy / 3 + dy * 150];
    sparks.push({ x, y, vx, vy, color: Math.random() < 0.5 ? ship.color : "#ffb45c", left: 1, span: random(0.4, 0.9) });
  }
  for (const spark of sparks) {
    spark.x += spark.vx * spark.left * dt;
    spark.y += spark.vy * spark.left * dt;
    spark.left -= dt / spark.span;
  }
  for (const ring of rings) ring.left -= dt / 0.7;
  sparks = sparks.filter(({ left }) => left > 0).slice(g.quality.tier === "low" ? -200 : -900);
  rings = rings.filter(({ left }) => left > 0).slice(-30);
}

export function drawSparks(ctx) {
  ctx.globalCompositeOperation = "lighter";
  for (const { x, y, color, reach, left } of rings) {
    halo(ctx, color, x, y, 1.3 * reach, left);
    halo(ctx, "#fff", x, y, 0.5 * reach, left ** 2);
    ctx.beginPath();
    ctx.arc(x, y, reach * (1 - left ** 3), 0, TURN);
    neon(ctx, color, 0.7 * left, 1.5);
  }
  for (const { x, y, vx, vy, color, left } of sparks) {
    Object.assign(ctx, { strokeStyle: color, globalAlpha: left, lineWidth: 2 });
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(x - vx * left * 0.05, y - vy * left * 0.05);
    ctx.stroke();
  }
  ctx.globalCompositeOperation = "source-over";
}
