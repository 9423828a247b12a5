// Two teams score by holding the hill alone and by knocking each other out. Guns aim at the nearest foe.
// Pages send only input. The referee moves the players, fires their guns and judges the shots.
import { ahead, alive, bearing, distance, foesOf, H, HILL, nearest, R, RANGE, ROCKS, W } from "./arena.js";
import { scoreKnockout } from "./board.js";
import { bot } from "./bot.js";
import { clearShots, flyShots, isSpent, placeOf, RELOAD, SHOT_R, shotOf, struckBy } from "./gun.js";

const [GOAL, KNOCKOUT, HEALTH] = [30, 4, 3];
const KEYBOARD = globalThis.matchMedia?.("(pointer: fine)").matches;
const TURN = [-Math.PI, Math.PI];

// What only this page needs to know.
let tracers = [];
let blasts = [];

Game({
  title: "Skirmish",
  world: [W, H],
  buttons: [
    { id: "fire", label: "Fire", key: "Space" },
    { id: "dash", label: "Dash", key: "Shift" },
  ],
  boards: { knockouts: { keep: "sum", reset: "weekly", label: "People knocked out" } },
  multiplayer: {
    max: 12,
    teams: 2,
    bots: 4,
    quick: true,
    rate: 30,
    player: {
      x: [R, W - R],
      y: [R, H - R],
      angle: TURN,
      health: [0, HEALTH],
      backAt: Number,
      movedAt: Number,
      dashedAt: Number,
      firedAt: Number,
      firing: Boolean,
    },
    input: { x: [-1, 1], y: [-1, 1], angle: TURN, dash: Boolean, fire: Boolean },
  },

  onHost: clearShots,
  setup(g) {
    [tracers, blasts] = [[], []];
    g.shared.set({ score: [0, 0], hillAt: g.now });
  },
  onJoin(g, p) {
    const [x, y] = [W / 2 + (p.team ? 480 : -480), H / 2 + 45 * g.teams[p.team ?? 0].indexOf(p.id)];
    g.setPlayer(p.id, { x, y, angle: p.team ? Math.PI : 0, health: HEALTH, dashedAt: -9 });
  },

  update(g) {
    const { me } = g;
    const way = g.axis();
    const foe = nearest(foesOf(g, me), me);
    const heading = way.x || way.y ? Math.atan2(way.y, way.x) : me.angle;
    const angle = foe && distance(foe, me) < RANGE ? bearing(me, foe) : heading;
    g.input({ ...way, angle, dash: g.pressed("dash"), fire: g.button("fire") });
  },

  bot,

  move(g, p, dt) {
    if (!p.health) return { movedAt: g.now };
    const { x, y, angle, dash, fire } = p.input;
    const dashedAt = dash && g.now > p.dashedAt + 1.5 ? g.now : p.dashedAt;
    // A diagonal is no faster, whatever a page sends.
    const step = ((g.now < dashedAt + 0.18 ? 900 : 250) * dt) / Math.max(1, Math.hypot(x, y));
    let spot = { x: p.x + x * step, y: p.y + y * step };
    for (const rock of ROCKS)
      if (distance(rock, spot) < rock.r + R) spot = ahead(rock, bearing(rock, spot), rock.r + R);
    const moved = { ...spot, angle, dashedAt, movedAt: g.now };
    if (!fire || g.now < p.firedAt + RELOAD) return moved;
    // The shooter's page shows this at once. `host` makes the shot that counts.
    g.fx("shoot", shotOf({ ...p, ...moved, firedAt: g.now }));
    return { ...moved, firedAt: g.now, firing: true };
  },

  host(g, dt) {
    const score = [...g.shared.score];
    flyShots(g, dt, (shot, struck) => {
      const health = struck.health - 1;
      g.setPlayer(struck.id, { health, backAt: g.now + 2 });
      g.fx(health ? "hit" : "boom", { ...shot, x: struck.x, y: struck.y });
      if (health) return;
      score[shot.team] += KNOCKOUT;
      scoreKnockout(g, shot.by, struck.id);
    });
    for (const p of g.players.filter((p) => !p.health && g.now > p.backAt)) {
      g.setPlayer(p.id, { ...g.spawnNear({ gap: 380, skip: (p) => !alive(p) }), health: HEALTH }, { snap: true });
    }
    const holders = new Set(g.players.filter((p) => alive(p) && distance(p, HILL) < HILL.r).map((p) => p.team));
    const [holder = null] = holders.size === 1 ? holders : [];
    if (g.now > g.shared.hillAt + 1) {
      if (holder !== null) score[holder]++;
      g.shared.set({ hillAt: g.now });
    }
    g.shared.set({ score, holder });
    const team = score.findIndex((points) => points >= GOAL);
    if (team >= 0) g.gameOver({ team, text: `${score[team]}–${score[1 - team]}` });
  },

  onFx(g, from, name, shot) {
    // Any page can send an effect. The referee's come from nobody.
    if (g.refereed && from) return;
    if (name === "shoot") {
      tracers = [...tracers.slice(-60), shot];
      if (shot.by === g.me.id) g.sound(name, { volume: 0.4 });
      return;
    }
    tracers = tracers.filter(({ by, firedAt }) => by !== shot.by || firedAt !== shot.firedAt);
    blasts = [...blasts.slice(-20), { ...shot, born: g.now, size: name === "boom" ? 110 : 40 }];
    g.sound(name, { volume: Math.max(0, 1 - distance(shot, g.me) / 900) });
  },

  frame(g) {
    tracers = tracers.filter((shot) => {
      const age = g.now - shot.firedAt;
      // The referee will judge my shots as I see them, so they need not fly on until it has.
      return !isSpent(age) && !struckBy(shot, age, shot.by === g.me.id ? foesOf(g, shot) : []);
    });
  },

  draw(g, ctx, w, h) {
    // Every screen shows the same area of the world, whatever its shape.
    g.camera.zoom = Math.sqrt(w * h) / 800;
    g.camera.follow(g.me.x, g.me.y);
    for (let x = 0; x < W; x += 100) box(ctx, x, 0, 2, H, "#202840");
    for (let y = 0; y < H; y += 100) box(ctx, 0, y, W, 2, "#202840");
    const hill = g.teamColor(g.shared.holder ?? null);
    disc(ctx, HILL, HILL.r, `${hill}22`, hill);
    text(ctx, "HOLD THE HILL", HILL.x, HILL.y + 7, 22, `${hill}99`);
    for (const rock of ROCKS) disc(ctx, rock, rock.r, "#2c3654", "#465380");
    for (const shot of tracers) disc(ctx, placeOf(shot, g.now - shot.firedAt), SHOT_R, "#fff", g.teamColor(shot.team));
    for (const p of g.players.filter(alive)) {
      for (const far of [20, 24, 28]) disc(ctx, ahead(p, p.angle, far), 5, "#dfe5f5");
      disc(ctx, p, R, g.teamColor(p.team), p.id === g.me.id ? "#fff" : "#0b0e17");
      for (let i = 0; i < p.health; i++) box(ctx, p.x - 20 + i * 14, p.y - 42, 12, 5, "#7dffb0");
      text(ctx, p.name, p.x, p.y + 50, 17, "#eef1f8");
    }
    const sparks = g.quality.tier === "low" ? 5 : 14;
    for (const blast of blasts) {
      const age = (g.now - blast.born) / 0.5;
      if (age >= 1) continue;
      for (let i = 0; i < sparks; i++) disc(ctx, ahead(blast, i * 2.4, age * blast.size), 7 * (1 - age), "#ffc861");
    }
  },

  overlay(g, ctx, w, h) {
    box(ctx, 12, 12, W / 15, H / 15 + 46, "#0b0e17dd");
    const onMap = ({ x, y }) => ({ x: 12 + x / 15, y: 12 + y / 15 });
    for (const { r, ...spot } of [HILL, ...ROCKS]) disc(ctx, onMap(spot), r / 15, "#39456b");
    for (const p of g.players.filter(alive)) {
      disc(ctx, onMap(p), 3, p.id === g.me.id ? "#fff" : g.teamColor(p.team));
    }
    for (const team of [0, 1]) text(ctx, g.shared.score[team], 44 + team * 56, 122, 24, g.teamColor(team));
    text(ctx, `first to ${GOAL}`, 72, 138, 12, "#aab4d4");
    if (!g.me.health) text(ctx, "Knocked out", w / 2, h / 3, 32, "#fff");
    else if (!g.me.firedAt && KEYBOARD)
      text(ctx, "Arrows move · Space fires · Shift dashes", w / 2, h - 24, 16, "#aab4d4");
  },
});

function disc(ctx, { x, y }, radius, fillStyle, strokeStyle = "") {
  Object.assign(ctx, { fillStyle, strokeStyle, lineWidth: 3 }).beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
  if (strokeStyle) ctx.stroke();
}

function box(ctx, x, y, w, h, fillStyle) {
  Object.assign(ctx, { fillStyle }).fillRect(x, y, w, h);
}

function text(ctx, words, x, y, size, fillStyle) {
  Object.assign(ctx, { fillStyle, font: `bold ${size}px system-ui`, textAlign: "center" }).fillText(words, x, y);
}
