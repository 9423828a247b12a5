// An endless asteroid field for everyone at once. There is no host: each page flies its own ship, judges what hits
// that ship and what its own shots hit, and strews rocks where there are too few.
const TURN = 2 * Math.PI;
const SHIP = { r: 13, thrust: 380, turn: 4.2, top: 400, reload: 0.22, shield: 4, respawn: 2 };
const SHOT = { speed: 760, life: 1 };
/** By size. */
const ROCKS = {
  1: { r: 15, points: 50, color: "#ff8ad8" },
  2: { r: 31, points: 25, color: "#a78bff" },
  3: { r: 60, points: 10, color: "#58c8ff" },
};
const FIELD = { reach: 950, rocks: 25, life: 90, fade: 0.8, owned: 200 };
const KILL_POINTS = 200;
/** Seconds without a link after which this page stops waiting for the hub. */
const CUT_OFF = 3;
const KEYBOARD = globalThis.matchMedia?.("(pointer: fine)").matches;

const random = (lo, hi) => lo + Math.random() * (hi - lo);
const clamp = (value, lo, hi) => Math.min(Math.max(value, lo), hi);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const polar = (angle, length) => [Math.cos(angle) * length, Math.sin(angle) * length];
const flies = (ship) => ship.alive && !ship.away;
/** A new rock fades in and an old one out, and neither hurts meanwhile. Fragments are there at once. */
const solidity = (rock) => clamp(Math.min(rock.size < 3 ? 1 : rock.age / FIELD.fade, rock.life / FIELD.fade), 0, 1);

// What only this page needs to know.
const clock = { began: 0, fired: 0, born: 0, died: 0, strewn: 0, online: 0 };
const camera = { x: 0, y: 0, left: { x: 0, y: 0 }, wide: false };
let seenBefore = new Map();
let sparks = [];
let rings = [];
/** @type {{ stop(): void } | null} */
let engine = null;

Game({
  title: "Lazeroids",
  world: Infinity,
  buttons: [
    { id: "fire", label: "Fire", key: "Space" },
    { id: "zoom", label: "Zoom", key: "z" },
  ],
  multiplayer: {
    dropIn: true,
    max: 256,
    view: 1600,
    predict: true,
    player: {
      x: Number,
      y: Number,
      vx: Number,
      vy: Number,
      rot: [0, TURN],
      thrust: Boolean,
      alive: Boolean,
      shield: Boolean,
      score: Number,
    },
  },

  setup(g) {
    clock.began = performance.now();
    launch(g);
    g.sound({ freq: 55, type: "triangle" }, { loop: true, volume: 0.16 });
    g.sound({ freq: 82.8 }, { loop: true, volume: 0.1 });
    g.sound({ freq: 110.4 }, { loop: true, volume: 0.06 });
  },

  update(g, dt) {
    if (g.online) clock.online = g.now;
    if (g.me.alive) fly(g, dt);
    else if (g.now > clock.died + SHIP.respawn) launch(g);
    if (g.now > clock.strewn + 0.3) strewRocks(g);
    moveCamera(g);
  },

  // Hits are judged on screen frames, so that what I see hit me is what hits me.
  frame(g, dt) {
    judgeHits(g, g.things, dt);
    noticeEvents(g, g.things);
    moveSparks(g, dt);
  },

  draw(g, ctx) {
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
  },

  overlay(g, ctx, w, h) {
    drawPointers(g, ctx, w, h);
    drawLeaders(g, ctx, w);
    ctx.textAlign = "center";
    const hint = clamp(9 - (performance.now() - clock.began) / 1000, 0, 1);
    if (!g.me.alive) write(ctx, "SHIP LOST", w / 2, h * 0.42, 30, "#ff8ad8");
    else if (KEYBOARD)
      write(ctx, "← → turn    ↑ thrust    ↓ brake    Space fire    Z zoom", w / 2, h - 28, 15, "#cfe0ff", hint);
  },
});

// Flying

function launch(g) {
  const inCompany = g.players.some((ship) => ship.id !== g.me.id && flies(ship));
  const { x, y } = inCompany ? g.spawnNear({ gap: 280, skip: (ship) => !flies(ship) }) : g.me;
  g.me.set({ x, y, vx: 0, vy: 0, rot: 0.75 * TURN, alive: true, shield: true }, { snap: true });
  Object.assign(camera, { x, y, left: { x: 0, y: 0 } });
  clock.born = g.now;
}

/** Keys turn and thrust. A stick or the touch pad points where to go. */
function controls(g, dt) {
  const { x, y } = g.axis();
  const onKeys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "KeyA", "KeyD", "KeyW", "KeyS"].some(g.key);
  if (onKeys || (!x && !y)) return { turn: Math.sign(x) * SHIP.turn * dt, thrust: y < 0, brake: y > 0 };
  const off = ((Math.atan2(y, x) - g.me.rot + 2.5 * TURN) % TURN) - TURN / 2;
  const most = 1.6 * SHIP.turn * dt;
  return { turn: clamp(off, -most, most), thrust: Math.hypot(x, y) > 0.9 && Math.abs(off) < 1, brake: false };
}

function fly(g, dt) {
  const { me } = g;
  const { turn, thrust, brake } = controls(g, dt);
  const [ax, ay] = polar(me.rot, thrust ? SHIP.thrust * dt : 0);
  const speed = Math.hypot(me.vx + ax, me.vy + ay);
  const kept = speed && clamp(speed - (brake ? SHIP.thrust * dt : 0), 0, SHIP.top) / speed;
  const [vx, vy] = [(me.vx + ax) * kept, (me.vy + ay) * kept];
  const shield = g.now < clock.born + SHIP.shield;
  me.set({ x: me.x + vx * dt, y: me.y + vy * dt, vx, vy, rot: me.rot + turn, thrust, shield });

  if (g.button("fire") && g.now > clock.fired + SHIP.reload) {
    clock.fired = g.now;
    const [dx, dy] = polar(me.rot, 1);
    // Whole numbers take fewer bytes.
    const shot = [me.x + dx * 18, me.y + dy * 18, vx + dx * SHOT.speed, vy + dy * SHOT.speed].map(Math.round);
    g.shoot({ x: shot[0], y: shot[1], vx: shot[2], vy: shot[3], life: SHOT.life, r: 3 });
  }
}

/** The view stands still until the ship reaches its edge, then swoops three quarters of a screen that way. */
function moveCamera(g) {
  if (g.pressed("zoom")) {
    camera.wide = !camera.wide;
    if (!camera.wide) camera.left = { x: g.me.x - camera.x, y: g.me.y - camera.y };
    g.sound({ freq: camera.wide ? 700 : 250, to: camera.wide ? 250 : 700, duration: 0.25 }, { volume: 0.6 });
  }
  // Every screen shows about as much of the world.
  const normal = Math.max(0.62, Math.sqrt((g.el.clientWidth * g.el.clientHeight) / (1280 * 720)));
  g.camera.zoom = camera.wide ? normal / 2 : normal;
  const { w, h } = g.camera.view;
  for (const [axis, span] of Object.entries({ x: w, y: h })) {
    const off = g.me[axis] - camera[axis];
    if (!camera.left[axis] && Math.abs(off) > span / 2 - 2 * SHIP.r) camera.left[axis] = Math.sign(off) * 0.75 * span;
    const step = camera.left[axis] / 8;
    camera[axis] += step;
    camera.left[axis] -= step;
    if (Math.abs(camera.left[axis]) * g.camera.zoom <= 3) camera.left[axis] = 0;
  }
  g.camera.follow(camera.x, camera.y);
}

// Rocks and hits

function addRock(g, size, from, angle, gap) {
  if (g.things.filter(({ owner }) => owner === g.me.id).length >= FIELD.owned) return;
  const [dx, dy] = polar(angle, gap);
  const [vx, vy] = polar(size < 3 ? angle : random(0, TURN), random(20, 50) * (4 - size)).map(Math.round);
  const [x, y] = [from.x + dx, from.y + dy].map(Math.round);
  g.spawn("rock", { x, y, vx, vy, vrot: random(-1.6, 1.6) / size, life: FIELD.life, size });
}

/** Ships that fly together share the work, or each would fill the same gap. */
function strewRocks(g) {
  clock.strewn = g.now;
  const close = (other) => distance(other, g.me) < FIELD.reach;
  const missing = FIELD.rocks - g.things.filter((thing) => thing.kind === "rock" && close(thing)).length;
  const share = Math.floor(Math.min(missing / 2, 8) / g.players.filter(close).length + Math.random());
  for (let i = 0; i < share; i++) addRock(g, 3, g.me, random(0, TURN), random(220, FIELD.reach));
}

/** Whether the two came within `reach` in the last `dt` seconds, so that nothing slips through between frames. */
function met(a, b, reach, dt) {
  const [x, y, vx, vy] = [a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy];
  const ago = clamp((x * vx + y * vy) / (vx * vx + vy * vy || 1), 0, Math.min(dt, a.age ?? dt));
  return Math.hypot(x - vx * ago, y - vy * ago) < reach;
}

/** Of all who hit a rock, the hub tells one that it was theirs, and that one splits it. A page that is cut off plays alone. */
async function smash(g, rock, points) {
  const verdict = g.remove(rock.id);
  if (g.now < clock.online + CUT_OFF && !(await verdict).ok) return;
  g.me.set({ score: g.me.score + points });
  const angle = random(0, TURN);
  const smaller = rock.size - 1;
  if (smaller) for (const side of [0, random(2.4, 3.9)]) addRock(g, smaller, rock, angle + side, ROCKS[smaller].r);
}

function judgeHits(g, things, dt) {
  const { me } = g;
  const rocks = things.filter((thing) => thing.kind === "rock" && ROCKS[thing.size] && solidity(thing) === 1);
  const shots = things.filter(({ kind }) => kind === "shot");
  for (const shot of shots.filter(({ owner }) => owner === me.id)) {
    const rock = rocks.find((each) => met(shot, each, ROCKS[each.size].r + shot.r, dt));
    if (!rock) continue;
    g.hit(shot);
    smash(g, rock, ROCKS[rock.size].points);
  }
  if (!me.alive || me.shield) return;
  const shot = shots.find((each) => each.owner !== me.id && met(each, me, SHIP.r + each.r, dt));
  const rock = rocks.find((each) => met(each, me, ROCKS[each.size].r * 0.85 + SHIP.r, dt));
  const rams = (ship) =>
    ship.id !== me.id && ship.near && flies(ship) && !ship.shield && met(ship, me, 1.7 * SHIP.r, dt);
  if (!shot && !rock && !(g.online && g.players.some(rams))) return;
  if (shot) g.hit(shot);
  if (rock) smash(g, rock, 0);
  // A thing and not an effect, so that only those nearby are sent it.
  g.spawn("wreck", { x: me.x, y: me.y, life: SHIP.respawn, by: shot?.owner });
  me.set({ vx: 0, vy: 0, alive: false, thrust: false });
  clock.died = g.now;
}

// Sparks and sounds follow from the things that come and go, so they need no messages of their own.

function noticeEvents(g, things) {
  const seen = new Map(things.map((thing) => [thing.id, thing]));
  const play = (tone, at, volume) => g.sound(tone, { volume: volume * (1 - distance(at, g.me) / 1100) });
  for (const thing of things.filter(({ id }) => !seenBefore.has(id))) {
    if (thing.kind === "shot") play("shoot", thing, thing.owner === g.me.id ? 0.5 : 0.2);
    if (thing.kind !== "wreck") continue;
    burst(thing, g.player(thing.owner)?.color ?? "#fff", 70);
    burst(thing, "#ffd9a0", 35);
    play("boom", thing, 1);
    if (thing.by !== g.me.id) continue;
    g.me.set({ score: g.me.score + KILL_POINTS });
    g.sound("coin");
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

function moveSparks(g, dt) {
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

// Drawing

const STARS = Array.from({ length: 520 }, (_, i) => ({
  x: Math.random(),
  y: Math.random(),
  depth: i % 13 ? (i % 3 ? 0.12 : 0.28) : 0.5,
  color: ["#ffffff", "#b5ccff", "#ffe0c2", "#cbbaff", "#9fe8ff"][i % 5],
}));
const pictures = new Map();

/** A square picture that is painted once. */
function picture(name, size, paint) {
  if (!pictures.has(name)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    paint(canvas.getContext("2d"));
    pictures.set(name, canvas);
  }
  return pictures.get(name);
}

/** A soft light. Far cheaper than a canvas shadow. */
function halo(ctx, color, x, y, r, alpha) {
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
function neon(ctx, color, alpha, width = 2) {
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

function outline(ctx, points) {
  ctx.beginPath();
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.closePath();
}

function write(ctx, text, x, y, size, color, alpha = 1, width = 1000) {
  Object.assign(ctx, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: color, globalAlpha: alpha });
  ctx.fillText(text, x, y, width);
}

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
function drawSky(ctx, view, zoom) {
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

function drawSparks(ctx) {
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

function drawShip(g, ctx, ship) {
  const isMe = ship.id === g.me.id;
  const isGhost = !isMe && (ship.away || !g.online);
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
  if (ship.shield) {
    ctx.beginPath();
    ctx.arc(0, 0, 30, 0, TURN);
    neon(ctx, "#8ff0ff", 0.5 + 0.25 * Math.sin(performance.now() / 110), 1.4);
  }
  ctx.restore();
}

/** An arrow at the screen's edge for each of the nearest ships that are off it. */
function drawPointers(g, ctx, w, h) {
  const others = g.players.filter((ship) => ship.id !== g.me.id && flies(ship));
  const placed = others.map((ship) => {
    const [x, y] = [(ship.x - camera.x) * g.camera.zoom, (ship.y - camera.y) * g.camera.zoom];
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
  const [top, size, width] = w < 600 ? [3, 12, 150] : [7, 14, 200];
  const ranked = g.players.toSorted((a, b) => b.score - a.score).map((ship, index) => ({ ship, place: index + 1 }));
  const rows = ranked.filter(({ ship, place }) => place <= top || ship.id === g.me.id);
  ctx.beginPath();
  ctx.roundRect(10, 10, width + 24, size * (3.6 + 1.55 * rows.length), 10);
  Object.assign(ctx, { fillStyle: "#050616", globalAlpha: 0.55 });
  ctx.fill();
  const row = (y, left, right, color, rightColor) => {
    ctx.textAlign = "left";
    write(ctx, left, 22, y, size, color, 1, width - 4 * size);
    ctx.textAlign = "right";
    write(ctx, right, 22 + width, y, size, rightColor);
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
