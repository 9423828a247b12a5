import { COLS, COLUMNS, discs, ROWS } from "./board.js";
import { offerOtherMode } from "./modes.js";
import { rules, TURN_SECONDS } from "./rules.js";

// With ?cup in the address, the room plays a knockout.
const cup = new URLSearchParams(location.search).has("cup");
const COLORS = ["#ff5468", "#ffd23f"];
const held = {};
let [aim, pointed] = [3, 3];

offerOtherMode(cup);

// With `aspect`, positions are CSS pixels. The board is 7.5 cells wide.
const columnAt = (g, x) => Math.max(0, Math.min(COLS - 1, Math.floor((x / g.camera.view.w) * 7.5 - 0.25)));

/** True in the step in which that key goes down. */
function tapped(g, code) {
  const was = held[code];
  held[code] = g.key(code);
  return held[code] && !was;
}

Game({
  ...rules(cup),
  aspect: 7.5 / 8.75,

  update(g) {
    if (pointed !== columnAt(g, g.pointer.x)) aim = pointed = columnAt(g, g.pointer.x);
    aim = (aim + COLS + Number(tapped(g, "ArrowRight")) - Number(tapped(g, "ArrowLeft"))) % COLS;
    g.me.set({ aim });
    if (["Space", "Enter", "ArrowDown"].some((code) => tapped(g, code))) g.act("drop", aim);
  },
  onPointer: (g, x) => g.act("drop", columnAt(g, x)),
  onFx: (g, _from, name) => g.sound(name),

  draw(g, ctx, w, h) {
    const { moves, movedAt, line } = g.shared;
    const [cell, turn, since] = [w / 7.5, moves.length % 2, g.now - movedAt];
    const box = (color, x, y, width, tall, radius) => {
      ctx.fillStyle = color;
      ctx.beginPath();
      // Safari 15 has only square corners.
      (ctx.roundRect ?? ctx.rect).call(ctx, x * cell, y * cell, width * cell, tall * cell, radius * cell);
      ctx.fill();
    };
    const circle = (color, col, row, r) => box(color, col + 0.75 - r, 8 - row - r, 2 * r, 2 * r, r);
    const disc = (seat, col, row) => {
      circle(COLORS[seat], col, row, 0.41);
      circle("#0002", col, row, 0.28);
    };
    const text = (color, size, words, x, y, most) => {
      Object.assign(ctx, { fillStyle: color, font: `bold ${size * cell}px system-ui`, textAlign: "center" });
      ctx.fillText(words, x * cell, y * cell, most * cell);
    };
    box("#10152b", 0, 0, 7.5, h / cell, 0);
    for (const seat of [0, 1]) {
      const [player, x, isUp] = [g.player(g.seats[seat]), 1 + seat * 2.8, seat === (line ? 1 - turn : turn)];
      box(isUp ? COLORS[seat] : "#232b52", x, 0.2, 2.7, 0.7, 0.35);
      text(isUp ? "#10152b" : COLORS[seat], 0.3, player?.away ? "away" : (player?.name ?? "left"), x + 1.35, 0.66, 2.3);
    }
    box("#2f55e0", 0.1, 2.35, 7.3, 6.3, 0.4);
    for (const col of COLUMNS) for (let row = 0; row < ROWS; row++) circle("#10152b", col, row, 0.41);
    discs(moves).forEach(({ col, row, seat }, n) => {
      disc(seat, col, n === moves.length - 1 ? Math.max(row, 6.15 - 45 * since ** 2) : row);
    });
    if (line) for (const { col, row } of line) circle("#fff", col, row, 0.16 + 0.04 * Math.sin(g.now * 8));
    if (!g.room.started) return;
    const status = g.me.seat === null ? "You are watching" : g.me.seat === turn ? "Your turn" : "Their turn";
    text("#c5cdf5", 0.28, `${status} · ${Math.max(0, Math.ceil(TURN_SECONDS - since))}`, 3.75, 1.28, 7);
    disc(turn, g.player(g.seats[turn])?.aim ?? 3, 6.15);
  },
});
