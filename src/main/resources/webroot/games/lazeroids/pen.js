// The strokes that give the game its look.
const pictures = new Map();

/** A square picture that is painted once. */
export function picture(name, size, paint) {
  if (!pictures.has(name)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    paint(canvas.getContext("2d"));
    pictures.set(name, canvas);
  }
  return pictures.get(name);
}

/** A soft light. Far cheaper than a canvas shadow. */
export function halo(ctx, color, x, y, r, alpha) {
  const light = picture(color, 96, (pen) => {
    const fade = pen.createRadialGradient(48, 48, 0, 48, 48, 48);
    for (let at = 0; at <= 8; at++) fade.addColorStop(at / 8, `rgb(0 0 0 / ${(1 - at / 8) ** 2})`);
    for (const fill of [fade, color]) {
      pen.fillStyle = fill;
      pen.fillRect(0, 0, 96, 96);
      pen.globalCompositeOperation = "source-in";
    }
  });
  ctx.globalAlpha = alpha;
  ctx.drawImage(light, x - r, y - r, 2 * r, 2 * r);
}

/** Strokes the path as a neon tube. */
export function neon(ctx, color, alpha, width = 2) {
  ctx.strokeStyle = color;
  for (const [wider, strength] of [
    [6, 0.07],
    [2.8, 0.2],
    [1, 1],
  ]) {
    ctx.globalAlpha = alpha * strength;
    ctx.lineWidth = width * wider;
    ctx.stroke();
  }
}

export function outline(ctx, points) {
  ctx.beginPath();
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.closePath();
}

export function write(ctx, text, x, y, size, color, alpha = 1, width = 1000) {
  Object.assign(ctx, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: color, globalAlpha: alpha });
  ctx.fillText(text, x, y, width);
}
