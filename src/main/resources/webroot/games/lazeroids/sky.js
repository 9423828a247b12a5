import { camera } from "./camera.js";
import { halo, picture } from "./pen.js";
import { random, TURN } from "./world.js";

const STARS = Array.from({ length: 520 }, (_, i) => ({
  x: Math.random(),
  y: Math.random(),
  depth: i % 13 ? (i % 3 ? 0.12 : 0.28) : 0.5,
  color: ["#ffffff", "#b5ccff", "#ffe0c2", "#cbbaff", "#9fe8ff"][i % 5],
}));

/** A tile of clouds that wraps round. They hang along a wave, so that they read as one band. */
function paintNebula(pen) {
  pen.fillStyle = "#050616";
  pen.fillRect(0, 0, 512, 512);
  pen.globalCompositeOperation = "lighter";
  for (let i = 0; i < 150; i++) {
    const along = random(0, 512);
    const across = along + 40 * Math.sin((along / 256) * TURN) + random(-45, 45) + (i % 2) * 256;
    const color = ["#3b2bd6", "#1b4fd8", "#8a1fb8", "#0f8fb5", "#c0267f"][Math.floor(along / 103 + random(0, 1.6)) % 5];
    const [r, alpha] = [random(25, 115), random(0.04, 0.13)];
    for (const dx of [-512, 0, 512])
      for (const dy of [-512, 0, 512]) halo(pen, color, along + dx, (across % 512) + dy, r, alpha);
  }
}

/** The further away, the less it moves. It is laid out in screen pixels, so the zoom leaves it alone. */
export function drawSky(ctx, view, zoom) {
  const [w, h] = [view.w * zoom, view.h * zoom];
  const wrap = (at, span) => ((at % span) + span) % span;
  const tile = 1.3 * Math.max(w, h);
  ctx.save();
  ctx.transform(1 / zoom, 0, 0, 1 / zoom, view.x, view.y);
  const nebula = picture("nebula", 512, paintNebula);
  for (let x = wrap(-camera.x * 0.06, tile) - tile; x < w; x += tile) {
    for (let y = wrap(-camera.y * 0.06, tile) - tile; y < h; y += tile)
      ctx.drawImage(nebula, x - 1, y - 1, tile + 2, tile + 2);
  }
  for (const { x, y, depth, color } of STARS) {
    const [left, top] = [wrap(x * tile - camera.x * depth, tile), wrap(y * tile - camera.y * depth, tile)];
    if (left > w || top > h) continue;
    const size = 0.9 + depth * 2.6;
    if (depth > 0.4) halo(ctx, color, left, top, 9, 0.35 + 0.15 * Math.sin(performance.now() / 500 + x * 99));
    Object.assign(ctx, { fillStyle: color, globalAlpha: 0.35 + depth * 1.2 });
    ctx.fillRect(left - size / 2, top - size / 2, size, size);
  }
  ctx.restore();
}
