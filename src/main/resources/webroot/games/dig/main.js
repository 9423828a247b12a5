// Everyone digs the same mine. A number counts the gas pockets around its tile; only the host knows where they are.
const [SIDE, TILE, LEFT, TOP, LEVELS] = [9, 42, 11, 66, 5];
const TILES = Array.from({ length: SIDE * SIDE }, (_, i) => i);
const SOILS = ["#a9713f", "#a05a48", "#6f7488", "#4d7480", "#6b4d8f"];
const NUMBERS = ["", "#8fd3ff", "#9be58a", "#ffd166", "#ff9770"];
const GAS = -1;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };
const held = {};
/** The tile that the keys are on, once one has been used. */
let cursor = -1;
let flagging = false;
let rings = [];

const col = (i) => i % SIDE;
const row = (i) => Math.floor(i / SIDE);
const around = (i) => TILES.filter((j) => j !== i && Math.abs(col(i) - col(j)) < 2 && Math.abs(row(i) - row(j)) < 2);
const canDig = (dug, i) => !(i in dug) && around(i).some((j) => j in dug);

/** The keys among these that went down in this step. */
function tapped(g, ...codes) {
  const fresh = codes.filter((code) => g.key(code) && !held[code]);
  for (const code of codes) held[code] = g.key(code);
  return fresh;
}

function dig(dug, gas, i) {
  if (i in dug) return dug;
  dug[i] = gas.includes(i) ? GAS : around(i).filter((j) => gas.includes(j)).length;
  if (dug[i] === 0) for (const j of around(i)) dig(dug, gas, j);
  return dug;
}

function enter(g, level, lives) {
  const shuffled = TILES.slice(SIDE)
    .map((i) => [Math.random(), i])
    .sort((a, b) => a[0] - b[0])
    .map(([, i]) => i);
  const gas = shuffled.splice(0, 10 + 2 * level);
  const dug = TILES.slice(0, SIDE).reduce((open, i) => dig(open, gas, i), {});
  const gems = shuffled.filter((i) => row(i) > 4 && !(i in dug)).slice(0, 2 + level);
  if (gems.length < 2 + level) return enter(g, level, lives);
  g.secrets.set({ gas });
  g.shared.set({ level, lives, gems, dug: g.replace(dug), flags: g.replace({}), nextAt: 0 });
}

Game({
  title: "Deep Dig",
  size: [400, 510],
  save: true,
  multiplayer: { max: 6 },

  setup(g) {
    flagging = false;
    enter(g, g.saved?.level ?? 1, g.saved?.lives ?? 3);
  },
  update(g) {
    for (const arrow of tapped(g, ...Object.keys(ARROWS))) {
      if (cursor < 0) cursor = SIDE + (SIDE >> 1);
      else if (around(cursor).includes(cursor + ARROWS[arrow])) cursor += ARROWS[arrow];
    }
    for (const key of tapped(g, "Space", "Enter", "f")) g.act(key === "f" ? "flag" : "dig", cursor);
  },
  onPointer(g, x, y) {
    const [across, down] = [Math.floor((x - LEFT) / TILE), Math.floor((y - TOP) / TILE)];
    if (down >= SIDE) flagging = x > 200;
    else if (down >= 0 && across >= 0 && across < SIDE) g.act(flagging ? "flag" : "dig", down * SIDE + across);
  },
  onAction(g, from, name, i) {
    const { dug, flags, lives, nextAt } = g.shared;
    if (!TILES.includes(i) || i in dug || nextAt || !lives) return false;
    if (name === "flag") return g.shared.set({ flags: { [i]: flags[i] ? null : g.player(from)?.color } });
    if (flags[i] || !canDig(dug, i)) return false;
    g.shared.set({ dug: dig({ ...dug }, g.secrets.gas, i) });
    if (g.shared.dug[i] === GAS) g.shared.set({ lives: lives - 1 });
    g.fx(g.shared.dug[i] === GAS ? "boom" : g.shared.gems.includes(i) ? "coin" : "click", { i, by: from });
  },
  host(g) {
    const { level, lives, gems, dug, nextAt } = g.shared;
    if (!lives) return g.gameOver({ text: `The gas got you on level ${level}.` });
    if (nextAt) return g.now > nextAt && enter(g, level + 1, lives + 1);
    if (!gems.every((i) => i in dug)) return;
    g.shared.set({ nextAt: g.now + 1.2 });
    // Only between levels: every page can read a save, so it must not say where the gas is.
    g.save(level < LEVELS ? { level: level + 1, lives: lives + 1 } : null);
    if (level === LEVELS) g.gameOver({ text: "You dug up every gem!" });
  },
  onFx(g, _from, name, { i, by }) {
    g.sound(name);
    rings.push({ i, at: g.now, color: name === "boom" ? "#b6f542" : g.player(by)?.color });
  },

  draw(g, ctx, w, h) {
    const { level, lives, gems, dug, flags, nextAt } = g.shared;
    const box = (color, x, y, width, height, radius = 7) => {
      ctx.fillStyle = color;
      ctx.beginPath();
      // Safari 15 has only square corners.
      (ctx.roundRect ?? ctx.rect).call(ctx, x, y, width, height, radius);
      ctx.fill();
    };
    const text = (color, size, words, x, y) => {
      Object.assign(ctx, {
        fillStyle: color,
        font: `bold ${size}px system-ui`,
        textAlign: "center",
        textBaseline: "middle",
      });
      ctx.fillText(words, x, y, w - 40);
    };
    const middle = (i) => [LEFT + (col(i) + 0.5) * TILE, TOP + (row(i) + 0.5) * TILE];
    box("#17121c", 0, 0, w, h, 0);
    text("#fff", 20, nextAt ? "Level cleared!" : `Level ${level} of ${LEVELS}   ${"♥".repeat(lives)}`, w / 2, 22);
    const hint = cursor < 0 ? "Tunnel to the gems." : "Space digs, F flags.";
    text(
      "#b9aec4",
      13,
      nextAt ? "The game is saved after each level." : `${hint} Numbers count the gas nearby.`,
      w / 2,
      52,
    );
    for (const i of TILES) {
      const [x, y] = middle(i);
      if (i === cursor) box("#fff", x - 22, y - 22, 44, 44, 9);
      box(i in dug ? "#261e2e" : SOILS[level - 1], x - 20, y - 20, 40, 40);
      if (canDig(dug, i) && !flags[i]) box("#fff3", x - 20, y - 20, 40, 6, 3);
      else if (!(i in dug)) box("#0006", x - 20, y - 20, 40, 40);
      if (dug[i] === GAS) text("#b6f542", 28, "☠", x, y + 1);
      else if (dug[i]) text(NUMBERS[dug[i]] ?? "#ff6b8b", 22, dug[i], x, y + 1);
      else if (i in dug) continue;
      else if (flags[i]) text(flags[i], 26, "⚑", x, y + 1);
      else if (gems.includes(i)) text("#6ff7ff", 30 + 3 * Math.sin(g.now * 4 + i), "◆", x, y);
    }
    rings = rings.filter(({ at }) => at <= g.now && g.now < at + 0.4);
    for (const { i, at, color } of rings) {
      const [[x, y], r] = [middle(i), 14 + (g.now - at) * 90];
      ctx.globalAlpha = 0.8 - (g.now - at) * 2;
      box(color, x - r, y - r, 2 * r, 2 * r, r);
    }
    ctx.globalAlpha = 1;
    box("#261e2e", LEFT, 452, 378, 48, 24);
    box("#ffd166", flagging ? 200 : LEFT, 452, 189, 48, 24);
    text(flagging ? "#fff" : "#17121c", 17, "Dig", 105, 477);
    text(flagging ? "#17121c" : "#fff", 17, "Flag the gas", 295, 477);
  },
});
