// Games with input, for tests and benchmarks. Each is a function of its arguments alone, so that a referee can run its text.

/**
 * Players push one ball round a walled pitch. Each kick is counted, and raises an effect. A player's `irregular` counts the
 * steps of the world that had none of their inputs, or two.
 */
export function push({ namespace, rate = 60 }) {
  return {
    namespace,
    multiplayer: {
      rate,
      player: { x: [0, 800], y: [0, 400], moves: Number, counted: Number, irregular: Number },
      input: { x: [-1, 1], y: [-1, 1], kick: Boolean },
    },
    setup: (g) => g.shared.set({ ball: { x: 400, y: 200, vx: 0, vy: 0 }, kicks: 0 }),
    onJoin(g, p) {
      const place = g.players.indexOf(p);
      g.setPlayer(p.id, place === 1 ? { x: 365, y: 200 } : { x: 100 + 80 * place, y: 30 });
    },
    move: (_g, p, dt) => ({ x: p.x + p.input.x * 200 * dt, y: p.y + p.input.y * 200 * dt, moves: p.moves + 1 }),
    simulate(g, dt) {
      let { x, y, vx, vy } = g.shared.ball;
      for (const p of g.players) {
        g.setPlayer(p.id, { counted: p.moves, irregular: p.irregular + +(p.moves !== p.counted + 1) });
        const far = Math.hypot(x - p.x, y - p.y) || 1;
        if (far > 40 || !p.input.kick) continue;
        [vx, vy] = [((x - p.x) / far) * 400, ((y - p.y) / far) * 400];
        g.shared.set({ kicks: g.shared.kicks + 1 });
        g.fx("kick", { by: p.id, x, y });
      }
      if ((x < 0 && vx < 0) || (x > 800 && vx > 0)) vx = -vx;
      if ((y < 0 && vy < 0) || (y > 400 && vy > 0)) vy = -vy;
      const drag = Math.hypot(vx, vy) < 20 ? 0 : 1 - 3 * dt;
      g.shared.set({ ball: { x: x + vx * dt, y: y + vy * dt, vx: vx * drag, vy: vy * drag } });
    },
  };
}

/** The same with bodies of planck's that collide, at 50 units to its metre. Each step sets them all from `g`. */
export function planckPush({ namespace }, { World, Circle, Chain }) {
  const world = new World({ allowSleep: false, warmStarting: false, continuousPhysics: false });
  const corners = [
    { x: 0, y: 0 },
    { x: 16, y: 0 },
    { x: 16, y: 8 },
    { x: 0, y: 8 },
  ];
  const walls = world.createBody();
  walls.createFixture(new Chain(corners, true), { friction: 0 });
  const [ballBody, ...bodies] = Array.from({ length: 9 }, (_, index) => {
    const body = world.createDynamicBody({ fixedRotation: true, linearDamping: index ? 0 : 3 });
    body.createFixture(new Circle(index ? 0.36 : 0.24), { density: 1, friction: 0, restitution: index ? 0 : 0.6 });
    return body;
  });
  const put = (body, { x, y, vx, vy }) => {
    body.setPosition({ x: x / 50, y: y / 50 });
    body.setLinearVelocity({ x: vx / 50, y: vy / 50 });
  };
  // Rounded, or two bodies that touch would creep apart for ever.
  const units = (metres) => Math.round(metres * 5000) / 100;
  const placeOf = (body) => ({ x: units(body.getPosition().x), y: units(body.getPosition().y) });
  return {
    namespace,
    multiplayer: {
      rate: 60,
      player: { x: [0, 800], y: [0, 400], moves: Number, counted: Number, irregular: Number },
      input: { x: [-1, 1], y: [-1, 1], kick: Boolean },
    },
    setup: (g) => g.shared.set({ ball: { x: 400, y: 200, vx: 0, vy: 0 }, kicks: 0 }),
    onJoin(g, p) {
      const place = g.players.indexOf(p);
      g.setPlayer(p.id, place === 1 ? { x: 365, y: 200 } : { x: 100 + 80 * place, y: 30 });
    },
    move: (_g, p) => ({ moves: p.moves + 1 }),
    simulate(g, dt) {
      const ball = { ...g.shared.ball };
      const { players } = g;
      // The order of its contacts comes from a world's past, and decides where wedged bodies go. This forgets them.
      for (const body of [walls, ballBody, ...bodies]) body.setActive(false);
      for (const [index, p] of players.entries()) {
        put(bodies[index], { x: p.x, y: p.y, vx: p.input.x * 200, vy: p.input.y * 200 });
        const far = Math.hypot(ball.x - p.x, ball.y - p.y) || 1;
        if (far > 40 || !p.input.kick) continue;
        Object.assign(ball, { vx: ((ball.x - p.x) / far) * 400, vy: ((ball.y - p.y) / far) * 400 });
        g.shared.set({ kicks: g.shared.kicks + 1 });
        g.fx("kick", { by: p.id, x: ball.x, y: ball.y });
      }
      put(ballBody, ball);
      for (const body of [walls, ballBody, ...bodies.slice(0, players.length)]) body.setActive(true);
      world.findNewContacts();
      world.step(dt);
      const { x: vx, y: vy } = ballBody.getLinearVelocity();
      const scale = Math.hypot(vx, vy) < 0.4 ? 0 : 50;
      g.shared.set({ ball: { ...placeOf(ballBody), vx: vx * scale, vy: vy * scale } });
      for (const [index, p] of players.entries()) {
        const irregular = p.irregular + +(p.moves !== p.counted + 1);
        g.setPlayer(p.id, { ...placeOf(bodies[index]), counted: p.moves, irregular });
      }
    },
  };
}

/** The first player stands at (400, 300), with a wall behind. The rules note what each shot of the others has hit. */
export function duel({ namespace, rate = 30 }) {
  const wall = { id: "wall", x: 500, y: 300, r: 10 };
  return {
    namespace,
    multiplayer: { rate, player: { x: [0, 800], y: [0, 600] }, input: { y: [-1, 1] } },
    setup: (g) => g.shared.set({ hits: {} }),
    onJoin: (g, p) => g.setPlayer(p.id, { x: g.players.indexOf(p) ? 100 : 400, y: 300 }),
    move: (_g, p, dt) => ({ y: p.y + p.input.y * 250 * dt }),
    onAction: (g, from) => g.shared.set({ own: g.seenBy(from).players.find(({ id }) => id === from).y }),
    host(g) {
      for (const shot of g.shots) {
        const struck = g.firstHit(shot, [g.players[0], wall], 18);
        if (!struck) continue;
        g.hit(shot);
        g.shared.set({ hits: { [shot.id]: struck.id } });
      }
    },
  };
}
