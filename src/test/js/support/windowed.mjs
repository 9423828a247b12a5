// What every browser must do, written once for Firefox and WebKit.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { until } from "../../../../tools/harness/clients.mjs";
import { hasSoundCard } from "../../../../tools/harness/desktop.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { launchWindowed } from "../../../../tools/harness/windowed.mjs";

/** Space starts a hum and stops it, and a press on the board is an action. */
function game() {
  window.log = { frames: 0, states: [] };
  document.addEventListener("visibilitychange", () =>
    log.states.push([document.visibilityState, log.frames, Date.now()]),
  );
  requestAnimationFrame(function count() {
    log.frames++;
    requestAnimationFrame(count);
  });
  let hum;
  window.g = Game({
    title: "Hum",
    size: [200, 200],
    multiplayer: { player: { x: [0, 1e6] } },
    buttons: [{ id: "hum", key: "Space" }],
    setup: (g) => g.shared.set({ steps: 0, presses: [] }),
    update(g) {
      g.me.set({ x: g.me.x + g.axis().x });
      if (g.pressed("hum")) hum = hum ? hum.stop() : g.sound(440, { loop: true });
    },
    host: (g) => g.shared.set({ steps: g.shared.steps + 1 }),
    onPointer: (g, x, y) => g.act("press", [x, y]),
    onAction: (g, _player, _name, at) => g.shared.set({ presses: [...g.shared.presses, at] }),
    draw(_g, ctx) {
      ctx.fillStyle = "#0f0";
      ctx.fillRect(0, 0, 200, 200);
    },
  });
}

const PAGE = `<!doctype html><script src="room.js"></script><script src="game.js"></script><script>(${game})()</script>`;
const needsSound = { skip: !hasSoundCard && "PulseAudio is not installed" };

const seatOf = (page) => page.until(() => g.ready && [tickcli.room.code, tickcli.room.match, g.me.id]);
/** The list of rooms comes last, and moves the rest. */
const wholeCard = (page) => page.until(() => !!document.querySelector("roomhub-ui").shadowRoot.querySelector(".rooms"));
const xOf = (id) => tickcli.room.players.find((player) => player.id === id).x;

/** Holds a key until the other page has seen the player move. */
async function walk(page, other) {
  const from = await other.evaluate(xOf, page.id);
  await page.key("ArrowRight", true);
  await other.until(`(id) => (${xOf})(id) > ${from + 5}`, page.id);
  await page.key("ArrowRight", false);
}

/** Adds the tests, which follow one room from its lobby on. Gives the `browser` and `hub`, for more. */
export function playIn(engine, { hidesTabs }) {
  const site = {};
  let link;
  let ann;
  let bob;
  const heard = () => until(async () => (await site.browser.loudness()) > 0.2);
  const silence = () => until(async () => (await site.browser.loudness()) === 0);

  before(async () => {
    const games = gamesFolder({ "hum/index.html": PAGE });
    [site.browser, site.hub] = await Promise.all([launchWindowed(engine), startHub({ args: ["--games", games] })]);
    link = await startProxy(site.hub);
  });
  after(() => Promise.all([site.browser?.close(), site.hub?.stop()]));

  test(`${engine}: a friend comes by the invite link and takes a name, and the leader starts`, async () => {
    ann = await site.browser.open(`${site.hub.url}/games/hum/`);
    await wholeCard(ann);
    await ann.click("Copy invite link");
    await ann.until(() => document.querySelector("roomhub-ui").shadowRoot.textContent.includes("Link copied"));
    const invite = await ann.evaluate(() => location.pathname + location.search);
    bob = await site.browser.open(link.url + invite);
    await wholeCard(bob);
    await bob.click("Change my name");
    await bob.until(() => document.querySelector("roomhub-ui").shadowRoot.activeElement.matches("input"));
    await bob.press(..."bob", "Enter");
    await ann.until(() => tickcli.room.players[1].name === "bob");
    await ann.click("Start game");
    for (const page of [ann, bob]) page.id = (await seatOf(page))[2];
    assert.notEqual(ann.id, bob.id);
  });

  test(`${engine}: the board is drawn, and keys and the pointer reach the other page`, async () => {
    await bob.until(() => document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data[1] === 255);
    await walk(bob, ann);
    const spot = await bob.evaluate(() => {
      const { x, y, width, height } = document.querySelector("canvas").getBoundingClientRect();
      return [x + width / 4, y + height / 2].map(Math.round);
    });
    await bob.clickAt(...spot);
    const [x, y] = await ann.until(() => g.shared.presses[0]);
    assert.ok(Math.hypot(x - 50, y - 100) < 2, `${x}, ${y}`);
  });

  test(`${engine}: a sound reaches the sound card, and the menu mutes it`, needsSound, async () => {
    await silence();
    await bob.press(" ");
    await heard();
    await bob.click("Menu");
    await bob.click("Mute");
    await silence();
  });

  test(`${engine}: a reload keeps the seat`, async () => {
    const seat = await seatOf(bob);
    await bob.reload();
    assert.deepEqual(await seatOf(bob), seat);
    assert.deepEqual(await bob.evaluate(() => [g.me.name, g.me.x > 5, g.shared.presses.length]), ["bob", true, 1]);
    await walk(bob, ann);
  });

  test(`${engine}: an outage keeps the seat, and an action from within it counts once`, async () => {
    const seat = await seatOf(bob);
    const dials = link.dials();
    link.set({ refusing: true });
    link.cut();
    await ann.until(() => tickcli.room.players[1].away);
    await bob.clickAt(250, 300);
    await until(() => link.dials() > dials + 5);
    link.set({ refusing: false });
    await ann.until(() => !tickcli.room.players[1].away && g.shared.presses.length > 1);
    assert.deepEqual(await seatOf(bob), seat);
    await walk(bob, ann);
    assert.equal(await ann.evaluate(() => g.shared.presses.length), 2);
  });

  if (hidesTabs) {
    test(`${engine}: a host behind another tab hands over, is silent, and plays on when it is back`, async () => {
      const seat = await seatOf(ann);
      assert.ok(await ann.evaluate(() => tickcli.room.isHost));
      await ann.press(" ");
      if (hasSoundCard) await heard();

      const uncover = await ann.cover();
      const steps = await bob.until(() => tickcli.room.isHost && g.shared.steps);
      if (hasSoundCard) await silence();
      await bob.until((steps) => g.shared.steps > steps + 120, steps);
      await uncover();

      const states = await ann.until(() => log.states.length > 1 && log.states);
      assert.deepEqual(
        states.map(([state]) => state),
        ["hidden", "visible"],
      );
      // Firefox gives a hidden tab a frame now and then, at most one a second.
      const [[, framesBefore, hiddenAt], [, framesAfter, shownAt]] = states;
      assert.ok(framesAfter - framesBefore <= 2 + (shownAt - hiddenAt) / 1000, `${states}`);
      assert.deepEqual(await seatOf(ann), seat);
      if (hasSoundCard) await heard();
      await walk(ann, bob);
    });
  }

  test(`${engine}: nothing was thrown`, async () => {
    const errors = [await ann.errors(), await bob.errors()].flat();
    await Promise.all([ann.close(), bob.close()]);
    assert.deepEqual(errors, []);
  });
  return site;
}
