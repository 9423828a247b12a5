// Two teams score by holding the hill alone and by knocking each other out. Guns aim at the nearest foe.
const [W, H, R] = [1800, 1300, 18];
const [GOAL, KNOCKOUT, HEALTH, RANGE] = [30, 4, 3, 460];
const KEYBOARD = globalThis.matchMedia?.("(pointer: fine)").matches;
const HILL = { x: W / 2, y: H / 2, r: 130 };
const ROCKS = Array.from({ length: 18 }, (_, i) => {
  const [angle, far] = [((i + 0.5) * Math.PI) / 9, [290, 560, 450][i % 3]];
  return { x: W / 2 + Math.cos(angle) * far * 1.3, y: H / 2 + Math.sin(angle) * far, r: [38, 64, 50][i % 3] };
});

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const ahead = (from, angle, far) => ({ x: from.x + Math.cos(angle) * far, y: from.y + Math.sin(angle) * far });
const alive = (g, p) => !p.away && g.shared.fighters[p.id]?.health > 0;
const respawn = (g) => g.me.set(g.spawnNear({ gap: 380, skip: (p) => !alive(g, p) }), { snap: true });

// What only this page needs to know.
let [down, firedAt, dashedAt] = [false, 0, 0];
let blasts = [];

Game({
  title: "Skirmish",
  world: [W, H],
  buttons: [
    { id: "fire", label: "Fire", key: "Space" },
    { id: "dash", label: "Dash", key: "Shift" },
  ],
  multiplayer: { max: 12, teams: 2, player: { x: [R, W - R], y: [R, H - R], angle: [-Math.PI, Math.PI] } },

  setup(g) {
    [down, firedAt, dashedAt, blasts] = [false, -9, -9, []];
    g.shared.set({ score: [0, 0], fighters: {}, hillAt: g.now });
    if (g.late) respawn(g);
    else g.me.set({ x: W / 2 + (g.me.team ? 480 : -480), y: H / 2 + 45 * g.teams[g.me.team ?? 0].indexOf(g.me.id) });
  },
  onJoin: (g, p) => g.shared.set({ fighters: { [p.id]: { health: HEALTH } } }),
  onLeave: (g, p) => g.shared.set({ fighters: { [p.id]: null } }),

  update(g, dt) {
    const wasDown = down;
    down = g.shared.fighters[g.me.id]?.health === 0;
    if (down) return;
    if (wasDown) respawn(g);
    if (g.pressed("dash") && g.now > dashedAt + 1.5) dashedAt = g.now;
    const move = g.axis();
    const step = (g.now < dashedAt + 0.18 ? 900 : 250) * dt;
    let spot = { x: g.me.x + move.x * step, y: g.me.y + move.y * step };
    for (const rock of ROCKS)
      if (distance(rock, spot) < rock.r + R) spot = ahead(rock, bearing(rock, spot), rock.r + R);
    const foes = g.players.filter((p) => p.team !== g.me.team && alive(g, p) && distance(p, spot) < RANGE);
    const [foe] = foes.sort((a, b) => distance(a, spot) - distance(b, spot));
    const angle = foe ? bearing(spot, foe) : move.x || move.y ? Math.atan2(move.y, move.x) : g.me.angle;
    g.me.set({ ...spot, angle });
    if (!g.button("fire") || g.now < firedAt + 0.3) return;
    firedAt = g.now;
    g.shoot({ ...ahead(spot, angle, R / 2), vx: Math.cos(angle) * 520, vy: Math.sin(angle) * 520, life: 0.9, r: 5 });
    g.sound("shoot", { volume: 0.4 });
  },

  host(g) {
    const score = [...g.shared.score];
    for (const shot of g.shots) {
      const team = g.player(shot.owner)?.team ?? null;
      const victim = g.players.find((p) => p.team !== team && alive(g, p) && distance(p, shot) < R + shot.r);
      if (victim || ROCKS.some((rock) => distance(rock, shot) < rock.r)) g.hit(shot);
      if (!victim || team === null) continue;
      const health = g.shared.fighters[victim.id].health - 1;
      g.shared.set({ fighters: { [victim.id]: { health, backAt: health ? null : g.now + 2 } } });
      g.fx(health ? "hit" : "boom", { x: victim.x, y: victim.y });
      if (!health) score[team] += KNOCKOUT;
    }
    for (const [id, { backAt }] of Object.entries(g.shared.fighters)) {
      if (g.now > backAt) g.shared.set({ fighters: { [id]: { health: HEALTH, backAt: null } } });
    }
    const holders = new Set(g.players.filter((p) => alive(g, p) && distance(p, HILL) < HILL.r).map((p) => p.team));
    const [holder = null] = holders.size === 1 ? holders : [];
    if (g.now > g.shared.hillAt + 1) {
      if (holder !== null) score[holder]++;
      g.shared.set({ hillAt: g.now });
    }
    g.shared.set({ score, holder });
    if (Math.max(...score) >= GOAL) g.gameOver({ team: score.indexOf(Math.max(...score)) });
  },

  onFx(g, _from, name, at) {
    blasts = [...blasts.slice(-20), { ...at, born: g.now, size: name === "boom" ? 110 : 40 }];
    g.sound(name, { volume: Math.max(0, 1 - distance(at, g.me) / 900) });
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
    for (const shot of g.shots) disc(ctx, shot, shot.r, "#fff", g.teamColor(g.player(shot.owner)?.team ?? null));
    for (const p of g.players.filter((p) => alive(g, p))) {
      for (const far of [20, 24, 28]) disc(ctx, ahead(p, p.angle, far), 5, "#dfe5f5");
      disc(ctx, p, R, g.teamColor(p.team), p.id === g.me.id ? "#fff" : "#0b0e17");
      for (let i = 0; i < g.shared.fighters[p.id].health; i++) box(ctx, p.x - 20 + i * 14, p.y - 42, 12, 5, "#7dffb0");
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
    for (const p of g.players.filter((p) => alive(g, p))) {
      disc(ctx, onMap(p), 3, p.id === g.me.id ? "#fff" : g.teamColor(p.team));
    }
    for (const team of [0, 1]) text(ctx, g.shared.score[team], 44 + team * 56, 122, 24, g.teamColor(team));
    text(ctx, `first to ${GOAL}`, 72, 138, 12, "#aab4d4");
    if (down) text(ctx, "Knocked out", w / 2, h / 3, 32, "#fff");
    else if (firedAt < 0 && KEYBOARD)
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
