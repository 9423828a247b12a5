import assert from "node:assert/strict";
import { test } from "node:test";
import { CUTTABLE, frames, hide, inRoom, leave, start, until, usePages } from "../support/play.mjs";

const site = usePages();

const ledger = () => ({
  title: "Ledger",
  multiplayer: { player: { x: [0, 100] } },
  setup(g) {
    log.push({ match: g.match, late: g.late, saw: g.shared.by ?? null });
    g.shared.set({ by: g.me.id, calls: [] });
    g.me.set({ x: 50 });
  },
  onJoin: (g, p) => g.shared.set({ calls: [...g.shared.calls, `+${p.id}`] }),
  onLeave: (g, p) => g.shared.set({ calls: [...g.shared.calls, `-${p.id} at ${p.x}`] }),
  onAction(g, from, name) {
    if (name === "end") {
      g.gameOver(from);
      g.gameOver({ text: "too late" });
      g.shared.set({ last: true });
    }
    return name !== "no" && g.shared.calls.includes(`+${from}`);
  },
  draw(g) {
    window.drawn = g.players.map((p) => p.x);
    if (drawn.includes(0)) window.flashed = true;
  },
});

test("setup runs once a match, the host's first, and greetings happen once across host moves", async () => {
  const [ann, bob] = await site.play(2, ledger);
  assert.deepEqual(await ann.evaluate(() => log), [{ match: 1, late: false, saw: null }]);
  assert.deepEqual(await bob.evaluate(() => log), [{ match: 1, late: false, saw: ann.id }]);

  const cat = await site.enter(ann.url(), { game: ledger });
  assert.equal((await cat.evaluate(() => g.act("hello"))).ok, true);
  assert.deepEqual(await cat.evaluate(() => g.act("no")), { ok: false });
  assert.deepEqual(await cat.evaluate(() => log), [{ match: 1, late: true, saw: ann.id }]);

  await hide(ann);
  await until(bob, () => g.isHost);
  await ann.reload();
  await inRoom(ann);
  assert.deepEqual(await until(ann, () => log[0]), { match: 1, late: true, saw: ann.id });
  await leave(bob);
  const expected = [`+${ann.id}`, `+${bob.id}`, `+${cat.id}`, `-${bob.id} at 50`];
  await until(cat, () => g.shared.calls.length >= 4);
  await cat.evaluate(() => g.act("end"));
  assert.deepEqual(await until(cat, () => g.room.result), { winner: cat.id });
  assert.deepEqual(await cat.evaluate(() => ({ ...g.shared })), { by: ann.id, calls: expected, last: true });
  assert.equal((await cat.evaluate(() => g.act("hello"))).ok, false);

  const [host, guest] = (await ann.evaluate(() => g.isHost)) ? [ann, cat] : [cat, ann];
  await start(host, guest);
  const again = { by: host.id, calls: [`+${ann.id}`, `+${cat.id}`] };
  assert.deepEqual(await guest.evaluate(() => ({ ...g.shared })), again);
  assert.deepEqual(await cat.evaluate(() => log.map(({ late }) => late)), [true, false]);
  await until(cat, () => drawn.length === 2);
  for (const page of [ann, bob, cat]) assert.equal(await page.evaluate(() => window.flashed), undefined);
});

test("onHost runs ahead of each match's setup and first of all after a move, and never on a guest", async () => {
  const [ann, bob] = await site.play(2, () => ({
    onHost: (g) => log.push(`onHost with ${g.shared.match ?? "nothing"}`),
    setup(g) {
      log.push("setup");
      g.shared.set({ match: g.match });
    },
    host: () => log.at(-1) === "host" || log.push("host"),
  }));
  const heard = async (page) => {
    await until(page, () => !g.isHost || log.at(-1) === "host");
    return page.evaluate(() => log.splice(0));
  };
  const beginning = ["onHost with nothing", "setup", "host"];
  assert.deepEqual([await heard(ann), await heard(bob)], [beginning, ["setup"]]);

  await hide(ann);
  await until(bob, () => g.isHost);
  await until(ann, () => !g.isHost);
  await hide(ann, false);
  assert.deepEqual(await heard(bob), ["onHost with 1", "host"]);
  for (const page of [ann, bob]) {
    assert.deepEqual(await page.evaluate(() => [g.refereed, g.hostId]), [false, bob.id]);
  }
  assert.doesNotMatch(`${await heard(ann)}`, /onHost/);

  await bob.evaluate(() => g.gameOver());
  await until(bob, () => g.room.phase === "over" && log.splice(0));
  await start(...((await ann.evaluate(() => g.isLeader)) ? [ann, bob] : [bob, ann]));
  assert.deepEqual([await heard(bob), await heard(ann)], [beginning, ["setup"]]);
});

test("a refused action costs nothing, not even the greeting that it brought forward", async () => {
  const shop = () => ({
    setup: (g) => g.shared.set({ gold: 10, greeted: 0 }),
    onJoin(g) {
      log.push("greeted");
      g.shared.set({ greeted: g.shared.greeted + 1 });
    },
    onAction(g, from, name) {
      if (name === "look") return;
      g.shared.set({ gold: g.shared.gold - 5 });
      g.fx("paid");
      g.shoot({ x: 0, y: 0, life: 100 });
      g.gameOver(from);
      if (name === "throw") throw new Error("sold out");
      return name === "promise" ? Promise.resolve() : false;
    },
    onFx: () => log.push("effect"),
  });
  const [ann] = await site.play(1, shop);
  // A page that never gets ready is greeted only when an action is about to see it.
  const silent = await ann.evaluateHandle(() => {
    const client = tickcli.create({ loop: true });
    return client.join({ spec: g.room.spec, code: g.room.code });
  });
  const act = (name) => silent.evaluate((room, name) => room.act(name), name);

  assert.deepEqual([await act("refuse"), await act("throw")], [{ ok: false }, { ok: false }]);
  assert.match((await act("promise")).reason, /promise/);
  await ann.getByText(/onAction has to decide at once/).waitFor();
  assert.deepEqual(await act("look"), { ok: true });

  const seen = await silent.evaluate((room) => [{ ...room.shared }, room.things, room.started, log]);
  assert.deepEqual(seen, [{ gold: 10, greeted: 2 }, [], true, ["greeted", "greeted"]]);
  assert.match(ann.errors.splice(0).join(), /sold out.*decide at once/s);
});

test("when the host goes before its starting values are out, the next host's count", async () => {
  const [ann, bob] = await site.gather(2, () => ({
    setup(g) {
      g.shared.set({ by: { [g.me.id]: true } });
      if (window.quits) g.room.leave();
    },
  }));
  await ann.evaluate("quits = true");
  await ann.getByRole("button", { name: "Start game" }).click();
  assert.deepEqual(await until(bob, () => g.shared.by), { [bob.id]: true });
  assert.equal(await bob.evaluate(() => g.late), false);
  await ann.getByRole("dialog").getByText("You left the room.").waitFor();
});

test("a host whose end of the match was lost with its link plays on when duty comes back", async () => {
  const [ann, bob] = await site.play(2, () => ({ onAction: () => true }), { initScript: CUTTABLE });
  await ann.evaluate("cut = true; socket.close()");
  await until(ann, () => !g.online);
  await ann.evaluate(() => g.gameOver());
  await until(bob, () => g.isHost);
  await leave(bob);
  await ann.evaluate("cut = false");
  await until(ann, () => g.online && g.isHost && g.players.length === 1);
  assert.deepEqual(await ann.evaluate(() => g.act("go")), { ok: true });
});

test("only the host's callbacks write, and a fault is shown once while the game goes on", async () => {
  const [page] = await site.play(1, () => ({
    setup: (g) => g.shared.set({ nested: { steps: 0 } }),
    update: (g) => g.shared.set({ cheat: true }),
    host: (g) => g.shared.set({ nested: { steps: g.shared.nested.steps + 1 } }),
    onAction() {
      throw new Error("<b>bad</b> move");
    },
  }));
  await until(page, () => g.shared.nested.steps > 10);
  await assert.rejects(
    page.evaluate(() => g.shared.set({ cheat: true })),
    /only in setup, host/,
  );
  assert.equal((await page.evaluate(() => g.act("move"))).ok, false);
  await page.getByRole("alert").getByText("onAction: Error: <b>bad</b> move").waitFor();
  assert.equal(page.errors.splice(0).length, 2);
  const shape = await page.evaluate(() => [Object.keys(structuredClone(g.shared)), Object.isFrozen(g.shared)]);
  assert.deepEqual(shape, [["nested"], true]);
});

test("a game may sort its players, and change the data of an action, an effect and a save", async () => {
  const [page] = await site.play(1, () => ({
    save: true,
    setup(g) {
      g.saved?.levels.push(2);
      log.push(g.saved);
    },
    onAction(g, _from, _name, cards) {
      g.players.push(null);
      g.fx("dealt", { cards: cards.sort(), players: g.players.sort().length });
    },
    onFx: (_g, _from, _name, data) => log.push(Object.assign(data, { age: 0 })),
  }));
  assert.deepEqual(await page.evaluate(() => g.act("deal", [2, 1])), { ok: true });
  assert.deepEqual(await until(page, () => log[1]), { cards: [1, 2], players: 1, age: 0 });
  await page.evaluate(() => g.save({ levels: [1] }).then(() => g.room.start({ resume: true })));
  assert.deepEqual(await until(page, () => log[2]), { levels: [1, 2] });
});

test("an action that comes just after the end is refused with a reason", async () => {
  const [, guest] = await site.play(2, () => ({ onAction: (g, from) => g.gameOver(from) }));
  assert.deepEqual(await guest.evaluate(() => Promise.all([g.act("win"), g.act("win")])), [
    { ok: true },
    { ok: false, reason: "That match is not running." },
  ]);
});

test("the countdown holds back steps and input but not actions, and a watcher hosts without playing", async () => {
  const [ann, bob] = await site.gather(2, () => {
    const note = (g, what) => {
      window.first ??= {};
      first[what] ??= g.now - g.startsAt;
    };
    return {
      multiplayer: { seats: 1, countdown: 2 },
      setup(g) {
        window.early = g.act("go");
      },
      update: (g) => note(g, "update"),
      host: (g) => note(g, "host"),
      draw: (g) => note(g, g.axis().x ? "input" : "draw"),
      onPointer: (g) => note(g, "pointer"),
      onAction: () => true,
    };
  });
  await hide(ann);
  await until(bob, () => g.isHost);
  await hide(ann, false);
  for (const page of [ann, bob]) await page.keyboard.down("KeyD");
  await start(ann, bob);

  const seen = await until(ann, () => window.first?.update && first.input && first);
  assert.ok(seen.draw < 0 && seen.update > 0 && seen.input >= 0, JSON.stringify(seen));
  assert.deepEqual(await ann.evaluate(() => early), { ok: true });

  await bob.mouse.click(200, 150);
  assert.ok((await until(bob, () => first.host)) > 0);
  assert.deepEqual(await bob.evaluate(() => Object.keys(first)), ["draw", "host"]);
  assert.equal((await bob.evaluate(() => g.act("go"))).ok, false);
});

test("rules read the latest values while drawing reads eased ones, and a snap jumps", async () => {
  const [host, mover] = await site.play(2, () => ({
    multiplayer: { player: { x: Number } },
    update: (g, dt) => window.moving && g.me.set({ x: g.me.x + 100 * dt }),
    host(g) {
      if (g.players[1].x !== g.latest.players[1].x) window.stale = true;
    },
    draw(g) {
      window.lag = g.latest.players[1]?.x - g.players[1]?.x;
      log.push(g.players[1]?.x);
    },
  }));
  await mover.evaluate("moving = true");
  await until(host, () => window.lag > 1);
  await mover.evaluate("moving = false; g.me.set({ x: -5000 }, { snap: true })");
  await until(host, () => log.at(-1) === -5000);
  assert.deepEqual(await host.evaluate(() => log.filter((x) => x < 0 && x > -5000)), []);
  assert.equal(await host.evaluate(() => window.stale), undefined);
});

test("shots, effects, secrets and spawn places reach the right pages", async () => {
  const game = () => ({
    multiplayer: { player: { x: [-500, 500], z: [-500, 500] } },
    setup(g) {
      g.me.set(g.spawnNear({ x: [-500, 500], y: [-500, 500], gap: 100, keys: ["x", "z"] }));
      g.secrets.set({ deck: [1, 2] });
    },
    onJoin: (g, p) => g.secrets.set({ [p.id]: `for ${p.id}` }),
    onAction(g) {
      for (const shot of g.shots) g.hit(shot);
      g.fx("cleared", g.shots.length);
    },
    onFx: (_g, from, name, data) => log.push([from, name, data]),
  });
  const [host, guest] = await site.play(2, game);
  const places = () => g.latest.players.map(({ x, z }) => [Math.round(x) + 0, Math.round(z) + 0]);
  assert.deepEqual(await host.evaluate(places), [
    [-100, 0],
    [100, 0],
  ]);
  assert.deepEqual(await guest.evaluate(() => [g.me.secret, Object.keys(g.secrets)]), [`for ${guest.id}`, [guest.id]]);
  assert.deepEqual(await host.evaluate(() => g.secrets.deck), [1, 2]);

  await guest.evaluate(() => [0, 1].map((y) => g.shoot({ x: 10, y, vx: 50, vy: 0, life: 60, r: 3 })));
  const shot = await until(host, () => g.shots.length === 2 && g.shots[0].age > 0.1 && g.shots[0]);
  assert.deepEqual([shot.owner, shot.r], [guest.id, 3]);
  assert.ok(Math.abs(shot.x - (10 + 50 * shot.age)) < 0.1);

  const late = await site.enter(host.url(), { game });
  const spot = await until(late, () => (g.me.x || g.me.z) && { x: g.me.x, z: g.me.z, shots: g.shots.length });
  assert.equal(Math.round(Math.hypot(Math.abs(spot.x) - 100, spot.z)), 100);
  assert.equal(spot.shots, 2);

  await guest.evaluate(() => g.act("clear"));
  for (const page of [host, guest]) {
    await until(page, () => log.length && !g.shots.length);
    await frames(page, 4);
    assert.deepEqual(await page.evaluate(() => log), [[host.id, "cleared", 0]]);
  }
});
