// Draws the world.
import { drawSparks } from "./effects.js";
import { halo, neon, outline, write } from "./pen.js";
import { drawSky } from "./sky.js";
import { clamp, polar, ROCKS, random, solidity, TURN } from "./world.js";

export function draw(g, ctx) {
  const { view } = g.camera;
  const shows = ({ x, y }) =>
    x > view.x - 90 && x < view.x + view.w + 90 && y > view.y - 90 && y < view.y + view.h + 90;
  drawSky(ctx, view, g.camera.zoom);
  ctx.lineJoin = ctx.lineCap = "round";
  for (const thing of g.things.filter(shows)) {
    if (thing.kind === "rock") drawRock(ctx, thing);
    if (thing.kind === "shot") drawShot(ctx, thing, g.player(thing.owner)?.color ?? "#fff");
  }
  drawSparks(ctx);
  for (const ship of g.players) if (ship.near && ship.alive && shows(ship)) drawShip(g, ctx, ship);
}

/** Its shape comes from its id, so it is the same on every screen. */
function drawRock(ctx, rock) {
  if (!ROCKS[rock.size]) return;
  const { r, color } = ROCKS[rock.size];
  const alpha = solidity(rock);
  const count = 5 + 2 * rock.size;
  const dice = (i) => ((rock.id.charCodeAt(i % rock.id.length) * (37 + 10 * i)) % 101) / 101;
  const corner = (i, share) =>
    polar(rock.rot + ((i + 0.6 * dice(i + 3)) * TURN) / count, r * share * (0.78 + 0.34 * dice(i)));
  const rim = Array.from({ length: count }, (_, i) => corner(i, 1));
  const ridge = [0, 1, 2].map((i) => corner(Math.floor((i * count) / 3) + 1, 0.42));
  ctx.save();
  ctx.translate(rock.x, rock.y);
  halo(ctx, color, 0, 0, 2.1 * r, 0.4 * alpha);
  outline(ctx, rim);
  Object.assign(ctx, { fillStyle: "#080b22", globalAlpha: 0.93 * alpha });
  ctx.fill();
  // Facets, lit from the upper left.
  Object.assign(ctx, { fillStyle: color, strokeStyle: color, lineWidth: 1 });
  rim.forEach((point, i) => {
    const next = rim[(i + 1) % count];
    outline(ctx, [point, next, ridge[Math.floor((i * 3) / count)]]);
    ctx.globalAlpha = alpha * clamp(0.11 - (point[0] + point[1] + next[0] + next[1]) / (20 * r), 0.01, 1);
    ctx.fill();
    ctx.globalAlpha = 0.2 * alpha;
    ctx.stroke();
  });
  outline(ctx, rim);
  neon(ctx, color, alpha);
  ctx.restore();
}

function drawShot(ctx, shot, color) {
  const { x, y, vx, vy, age, life } = shot;
  const [tail, alpha] = [Math.min(age, 0.055), clamp(life * 8, 0, 1)];
  halo(ctx, color, x, y, 26, 0.7 * alpha);
  ctx.beginPath();
  ctx.moveTo(x, y);
  ctx.lineTo(x - vx * tail, y - vy * tail);
  neon(ctx, color, alpha, 3.2);
  Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 1.4 });
  ctx.stroke();
}

function drawShip(g, ctx, ship) {
  const isMe = ship.id === g.me.id;
  const isGhost = !isMe && (ship.away || ship.paused || !g.online);
  const alpha = isGhost ? 0.3 : 1;
  ctx.save();
  ctx.translate(ship.x, ship.y);
  ctx.textAlign = "center";
  if (!isMe) write(ctx, ship.name, 0, 30 + 12 / g.camera.zoom, 12 / g.camera.zoom, "#dfe8ff", 0.8 * alpha);
  ctx.rotate(ship.rot);
  halo(ctx, ship.color, 0, 0, 62, 0.6 * alpha);
  if (ship.thrust && !isGhost) {
    halo(ctx, "#ff9a3c", -22, 0, 30, 0.9);
    outline(ctx, [
      [-11, -4],
      [-random(28, 42), 0],
      [-11, 4],
    ]);
    neon(ctx, "#ffd9a0", 1);
  }
  outline(ctx, [
    [22, 0],
    [2, 7],
    [-15, 16],
    [-9, 0],
    [-15, -16],
    [2, -7],
  ]);
  Object.assign(ctx, { fillStyle: "#080b22", globalAlpha: 0.85 * alpha });
  ctx.fill();
  neon(ctx, ship.color, alpha, 2.6);
  Object.assign(ctx, { strokeStyle: "#fff", fillStyle: "#fff", lineWidth: isMe ? 1.6 : 0.7 });
  ctx.stroke();
  outline(ctx, [
    [10, 0],
    [-2, 3],
    [-2, -3],
  ]);
  ctx.fill();
  if (ship.shield && !isGhost) {
    ctx.beginPath();
    ctx.arc(0, 0, 30, 0, TURN);
    neon(ctx, "#8ff0ff", 0.5 + 0.25 * Math.sin(performance.now() / 110), 1.4);
  }
  ctx.restore();
}
