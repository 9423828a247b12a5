// A game that is called again or taken off the page, as hot reload and React's StrictMode do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { frames, start, startHubWithBarePage, until, usePages } from "../support/play.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const site = usePages(() => startHubWithBarePage({}, ["--auth-key", keyFile()]));
const bare = () => `${site.hub.url}/games/bare/`;

const walking = (edition = 1) => ({
  title: "Walk",
  size: [400, 300],
  multiplayer: { player: { x: [0, 400], y: [0, 300] }, input: { dx: [-1, 1] } },
  onHost: () => log.push(`onHost ${edition}`),
  setup(g) {
    log.push(`setup ${edition} ${g.late}`);
    g.shared.set({ count: 0 });
  },
  onJoin: () => log.push("onJoin"),
  onLeave: () => log.push("onLeave"),
  onFx: () => log.push(`onFx ${edition}`),
  update: (g) => g.input({ dx: g.axis().x }),
  move: (_g, p, dt) => ({ x: p.x + p.input.dx * 20 * dt }),
  onAction: (g) => g.shared.set({ count: g.shared.count + edition }),
  frame() {
    window.drawn = edition;
  },
});

/** An init script: `sockets` counts those that were opened. */
const COUNTING = `window.sockets = 0;
  window.WebSocket = new Proxy(WebSocket, { construct: (Socket, args) => (sockets++, new Socket(...args)) });`;

async function listenersOn(page) {
  const session = await page.context().newCDPSession(page);
  const types = [];
  for (const expression of ["window", "document"]) {
    const { objectId } = (await session.send("Runtime.evaluate", { expression })).result;
    const { listeners } = await session.send("DOMDebugger.getEventListeners", { objectId });
    types.push(...listeners.map(({ type }) => type));
  }
  return types.sort();
}

const mount = (page, options) => page.evaluate(`void (window.g = Game(${options}))`);
const cards = (page) => page.locator("roomhub-ui").count();

test("a game that is mounted, destroyed and mounted again has one lobby and one seat", async () => {
  const [first] = await site.gather(1, walking);
  const mounts = {
    twice: "Game(fixture()); window.g = Game(fixture())",
    strictly: "Game(fixture()).destroy(); window.g = Game(fixture())",
    often: "for (let i = 0; i < 5; i++) Game(fixture()).destroy(); window.g = Game(fixture())",
  };
  for (const [name, calls] of Object.entries(mounts)) {
    for (const address of [bare(), first.url()]) {
      const page = await site.open(address, { initScript: COUNTING });
      await page.evaluate(`window.fixture = ${walking}; ${calls}; 0`);
      await page.getByRole("button", { name: "Join with a code" }).waitFor();
      const seen = await page.evaluate(() => [sockets, g.players.length, g.room === tickcli.room]);
      assert.deepEqual([await cards(page), ...seen], [1, 1, address === bare() ? 1 : 2, true], name);
      await page.evaluate(() => g.room.leave());
      await until(first, () => g.players.length === 1);
    }
  }
});

test("a new edition takes over a running match, on the host and on a guest, and nobody is seen to leave", async () => {
  const pages = await site.play(2, walking, { initScript: COUNTING });
  const [host, guest] = pages;
  await guest.evaluate(() => g.act("add"));
  const listeners = await listenersOn(guest);
  for (const page of pages) await page.evaluate(() => void log.splice(0));
  await mount(host, "fixture(10)");
  // As Vite does it: the old module is disposed of, and the new one comes a little later.
  await guest.evaluate(async () => {
    g.destroy();
    await fetch("room.js");
    window.g = Game(fixture(10));
  });
  for (const page of pages) await until(page, () => drawn === 10);

  await guest.evaluate(() => g.act("add"));
  await guest.evaluate(() => g.fx("puff"));
  const x = await guest.evaluate(() => g.me.x);
  await guest.keyboard.down("ArrowRight");
  // Long enough for the seat's hold to have ended.
  await until(host, ([id, x]) => g.player(id).x > x + 25, [guest.id, x]);
  const state = () => [sockets, g.me.id, g.shared.count, g.players.length, log];
  assert.deepEqual(await host.evaluate(state), [1, host.id, 11, 2, ["onHost 10", "setup 10 true", "onFx 10"]]);
  assert.deepEqual(await guest.evaluate(state), [1, guest.id, 11, 2, ["setup 10 true", "onFx 10"]]);
  assert.deepEqual(await listenersOn(guest), listeners);

  await assert.rejects(
    host.evaluate(() => Game({ ...fixture(), multiplayer: { max: -1 } })),
    /max/,
  );
  assert.deepEqual(await guest.evaluate(async () => [await g.act("add"), g.shared.count]), [{ ok: true }, 21]);
});

test("a destroyed game leaves nothing behind, and the others play on", async () => {
  const [host, guest] = await site.play(2, walking);
  const untouched = await site.open(bare());
  // Playwright adds listeners of its own when it first waits.
  await until(untouched, () => !!tickcli);
  await host.keyboard.press("x");
  await host.evaluate(() => {
    g.sound(440, { loop: true });
    g.destroy();
    g.destroy();
    log.length = window.drawn = 0;
    g.tick(() => log.push("tick"));
  });
  assert.equal(await host.evaluate(() => document.body.childElementCount), 0);
  await guest.evaluate(() => g.fx("puff"));
  await until(guest, () => g.isHost && g.players.length === 1);
  assert.deepEqual(await guest.evaluate(() => g.act("add")), { ok: true });
  await frames(host, 3);
  assert.deepEqual(await host.evaluate(() => [tickcli.room, g.ready, drawn, log]), [null, false, 0, []]);
  assert.deepEqual(await listenersOn(host), await listenersOn(untouched));

  // The address still names the room, as it would for a reload.
  await mount(host, "fixture()");
  await until(host, () => g.ready && g.players.length === 2);
});

test("a game that is destroyed while it joins leaves again, and the page can then use the client alone", async () => {
  const [first] = await site.gather(1, walking);
  await first.evaluate(() => ["join", "leave"].map((event) => g.room.on(event, () => log.push(event))).length);
  const page = await site.open(first.url());
  await page.evaluate(`Game((${walking})()).destroy()`);
  await until(first, () => log.join() === "join,leave");
  assert.equal(await cards(page), 0);
  const count = await page.evaluate(async () => {
    const room = await tickcli.join({ spec: { namespace: "plain" } });
    await room.start();
    room.onAction = () => room.shared.set({ count: 1 });
    await room.act("add");
    return room.shared.count;
  });
  assert.equal(count, 1);
});

test("another game gets a room of its own, and other options the same code", async () => {
  const [page, other] = await site.gather(2, walking);
  const code = await page.evaluate(() => g.room.code);
  await mount(page, '(Game({ title: "Schach", lang: "de" }).destroy(), { title: "Chess" })');
  await page.getByRole("heading", { name: "Chess" }).waitFor();
  await until(other, () => g.players.length === 1);
  const own = await until(page, () => g.room.code);
  assert.notEqual(own, code);
  assert.deepEqual(await page.evaluate(() => [document.title, g.lang, g.room.isPrivate]), ["Chess", "en", false]);

  await mount(page, '{ title: "Chess", multiplayer: { teams: 2 } }');
  await until(page, () => g.teams.length === 2);
  assert.deepEqual(await page.evaluate(() => [g.room.code, g.players.length]), [own, 1]);
});

test("a match without a hub goes on through a new edition", async () => {
  const page = await site.open(bare());
  const offline = (edition) => `{ ...(${walking})(${edition}), hub: "http://127.0.0.1:1" }`;
  await mount(page, offline(1));
  await start(page);
  await page.evaluate(() => g.act("add"));
  await mount(page, offline(10));
  await until(page, () => drawn === 10);
  assert.deepEqual(await page.evaluate(async () => [await g.act("add"), g.shared.count]), [{ ok: true }, 11]);
});

test("a join that follows a new edition wins, and replaced games are not kept alive", async () => {
  const [page] = await site.play(1, walking);
  await page.evaluate(() => Object.assign(window, { boards: [] }).length);
  for (let edition = 2; edition < 8; edition++) {
    await page.evaluate(() => void boards.push(new WeakRef(g.el)));
    await mount(page, `fixture(${edition})`);
    await until(page, (edition) => drawn === edition, edition);
  }
  // The newest ones wait out the timer of their seat's hold.
  await becomes(async () => {
    await page.requestGC();
    return page.evaluate(() => boards.filter((board) => board.deref()).length);
  }, 0);

  await page.evaluate(async () => {
    window.g = Game(fixture());
    await tickcli.join({ code: "NEXT" });
  });
  await frames(page, 10);
  assert.deepEqual(await page.evaluate(() => [g.room.code, tickcli.room.code]), ["NEXT", "NEXT"]);
});

test("a new edition with a token that is refused does not play on as the former user", async () => {
  const page = await site.open(bare());
  await mount(page, `{ token: "${jwt({ sub: "ada", exp: 4e9 })}" }`);
  await until(page, () => g.room.signedIn);
  await mount(page, '{ token: "not.a.token" }');
  await page.getByRole("button", { name: "Start a new room" }).waitFor();
  assert.equal(await page.evaluate(() => tickcli.room), null);
});

test("a game that destroys itself in a step gets no further callback", async () => {
  const game = () => ({
    update(g) {
      g.destroy();
      log.push("update");
    },
    host: () => log.push("host"),
  });
  const [page] = await site.gather(1, game);
  await page.getByRole("button", { name: "Start game" }).click();
  await until(page, () => !tickcli.room);
  assert.deepEqual(await page.evaluate(() => log), ["update"]);
});

test("the client alone can go on in the seat of a destroyed game", async () => {
  const [first, page] = await site.gather(2, walking);
  await page.evaluate(async () => {
    const { code, spec } = g.room;
    g.destroy();
    window.room = await tickcli.join({ code, spec });
    // Past the hold of the game's seat.
    await new Promise((resolve) => setTimeout(resolve, 1200));
  });
  assert.deepEqual(await page.evaluate(() => [room.closed, room.me.id]), [null, page.id]);
  await until(first, () => g.players.length === 2 && g.players.every(({ away }) => !away));
});
