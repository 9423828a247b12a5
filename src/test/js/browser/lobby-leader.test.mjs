import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { WebSocket } from "ws";
import { until as eventually, tickcli as sdk } from "../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import {
  assertAccessible,
  button,
  codeOf,
  doubleTap,
  hosts,
  matchShows,
  sees,
  startMatch,
  useStage,
} from "../support/lobby.mjs";
import { CUTTABLE, frames, hide, pointOf, until } from "../support/play.mjs";

const stage = useStage();
const NARROW = { screen: "phone", viewport: { width: 320, height: 568 } };
const names = (page) => page.evaluate(() => g.room.players.slice(1).map(({ name }) => name));
const question = (name) => `Remove ${name}? They cannot come back into this room.`;

/** A leader who has looked away since the first test, so that the last need not wait for 30 s to pass. */
let absent;
beforeEach(async () => {
  if (absent) return;
  const client = sdk.create({ hub: stage.hub().url, WebSocket });
  absent = await client.join({ spec: { namespace: "absent" }, name: "Ann" });
  absent.setVisible(false);
});
after(() => absent?.leave());

async function rename(page, name) {
  await button(page, "Change my name").click();
  await page.getByRole("textbox").fill(name);
  await button(page, "Save").click();
}

test("the creator keeps the room's controls through a hidden tab and a reload, on a slow link", async (t) => {
  const proxy = await startProxy(stage.hub(), { delay: 100 });
  t.after(proxy.close);
  const ann = await stage.visit(`${proxy.url}/games/bare/`, { game: stage.fixture(), ...NARROW });
  await rename(ann, "Ann");
  await hide(ann);
  const bo = await stage.blank({}, { code: await codeOf(ann) });
  await hosts(bo);
  await ann.reload();
  await sees(ann, "Everyone here? Press Start.");
  await sees(bo, "Waiting for Ann to start.");
  await bo.getByRole("listitem").filter({ hasText: "Ann" }).getByText("leader").waitFor();
  assert.equal(await bo.getByRole("button", { name: /Start|Remove|private/ }).count(), 0);

  assert.equal(await ann.evaluate(() => g.isHost), false);
  await startMatch(ann, [bo]);
  for (const page of [ann, bo]) await button(page, "Menu").click();
  await button(ann, "Make it private").click();
  await until(bo, () => g.room.isPrivate);
  await button(bo, "Leave").waitFor();
  assert.equal(await bo.getByRole("button", { name: /Remove|Invite anyone/ }).count(), 0);
});

test("in mid-match the leader removes the last of 64 on a phone, but has no such menu in an open world", async () => {
  const page = await stage.blank({ multiplayer: { max: 64 } }, NARROW);
  const others = await Promise.all(Array.from({ length: 62 }, (_, n) => stage.player(page, `Player ${n}`)));
  const last = await stage.player(page, "W".repeat(24));
  await page.evaluate(() => g.room.start());
  await button(page, "Menu").tap();
  await button(page, `Remove ${last.me.name}`).tap();
  const { x, y, width, height } = await page.getByRole("alert").boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= 320 && y + height <= 568);
  await button(page, "Remove").tap();
  await eventually(() => last.closed);
  await sees(page, "Players 63 / 64");
  for (const other of others.slice(1)) other.leave();
  await sees(page, "Players 2 / 64");
  await button(page, "Remove Player 0").tap();
  await assertAccessible(page);

  const world = await stage.blank({ slot: "world", multiplayer: { dropIn: true } });
  await stage.player(world, "Bo");
  await until(world, () => g.room.players.length === 2);
  await button(world, "Menu").click();
  await button(world, "Leave").waitFor();
  assert.equal(await world.getByRole("button", { name: /Remove|private/ }).count(), 0);
});

for (const [hand, options] of Object.entries({ mouse: {}, finger: NARROW })) {
  test(`no double tap by ${hand} answers a question, or hits what has come under it`, async () => {
    const page = await stage.blank({ multiplayer: { roomList: false } }, options);
    for (const name of ["Bo", "Cy", "Di"]) await stage.player(page, name);
    await sees(page, "Di");
    await doubleTap(page, await pointOf(button(page, "Remove Bo")));
    await sees(page, question("Bo"));
    assert.deepEqual(await names(page), ["Bo", "Cy", "Di"]);
    await button(page, "Remove").hover();
    await doubleTap(page, await pointOf(button(page, "Remove"), 0.9));
    await sees(page, "Players 3 / 8");
    assert.equal(await page.getByRole("alert").count(), 0);

    await button(page, "Start game").hover();
    await doubleTap(page, await pointOf(button(page, "Start game")));
    await matchShows(page);
    await button(page, "Menu").click();
    await doubleTap(page, await pointOf(button(page, "Leave")));
    await button(page, "Start a new room").waitFor();
    assert.deepEqual(await page.evaluate(() => [tickcli.room, presses]), [null, 0]);
  });
}

test("nor does a doubled or held key, while a deliberate answer is taken at once", async () => {
  const page = await stage.blank();
  await stage.player(page, "Bo");
  const { keyboard } = page;
  const doubled = (key) => Promise.all([keyboard.down(key), keyboard.up(key), keyboard.down(key), keyboard.up(key)]);
  const held = async (key) => {
    for (let repeats = 0; repeats < 4; repeats++) await keyboard.down(key);
    await keyboard.up(key);
  };
  await button(page, "Remove Bo").focus();
  for (const [press, key] of [
    [doubled, "Enter"],
    [doubled, "Space"],
    [held, "Enter"],
  ]) {
    await press(key);
    await frames(page, 2);
    await sees(page, question("Bo"));
    await keyboard.press("Escape");
    assert.ok(await button(page, "Remove Bo").evaluate((one) => one.matches(":focus")));
  }
  for (const key of ["Enter", "Shift+Tab", "Enter"]) await keyboard.press(key);
  await sees(page, "Players 1 / 8");
});

test("a player who is still tapping the board does not press the card that replaces it", async () => {
  const page = await stage.blank({ multiplayer: { roomList: false } }, NARROW);
  await startMatch(page);
  await page.evaluate(() => g.gameOver());
  const again = await pointOf(button(page, "Play again"));
  await startMatch(page, [], "Play again");
  await page.evaluate(() => g.gameOver());
  // One finger rests on the board while the card comes, and the next lands elsewhere.
  await page.mouse.move(20, 300);
  await page.mouse.down();
  await button(page, "Play again").waitFor();
  await Promise.all([page.mouse.up(), page.touchscreen.tap(again.x, again.y)]);
  await button(page, "Make it private").tap();
  await sees(page, "Private room");
  assert.equal(await page.evaluate(() => g.match), 2);
});

test("closing the menu by a tap on the board is no move, and the next tap is one", async () => {
  const game = () => ({
    canvas: false,
    setup(g) {
      g.el.innerHTML = `<button style="width: 100%; height: 100%">Board</button>`;
      for (const type of ["pointerdown", "mousedown", "touchstart", "click"])
        g.el.addEventListener(type, () => log.push(type));
    },
    onPointer: () => log.push("onPointer"),
    frame: (g) => g.pointer.down && log.push("down"),
  });
  const page = await stage.visit(`${stage.hub().url}/games/bare/`, { ...NARROW, game });
  await startMatch(page);
  for (const press of [() => page.touchscreen.tap(20, 400), () => page.mouse.click(20, 400, { delay: 60 })]) {
    await button(page, "Menu").click();
    await button(page, "Leave").waitFor();
    await press();
    await button(page, "Leave").waitFor({ state: "detached" });
    await frames(page, 3);
    assert.deepEqual(await page.evaluate(() => log), []);
  }
  await page.touchscreen.tap(20, 400);
  await until(page, () => log.includes("click") && log.includes("onPointer"));
});

test("a change made while reconnecting says that it waits, and a taken name or a refusal is told", async () => {
  const page = await stage.blank({}, { initScript: CUTTABLE });
  await stage.player(page, "Ann");
  await page.evaluate("window.cut = true; socket.close()");
  await sees(page, "Reconnecting…");
  await button(page, "Make it private").click();
  await rename(page, "ann");
  await sees(page, "That will take effect once you are reconnected.");
  await page.evaluate("window.cut = false");
  await sees(page, "That name is taken here, so you are ann 2.");
  await sees(page, "Private room");

  const elsewhere = await stage.player(page, "Ann", { code: undefined });
  await page.goto(page.url().replace(await codeOf(page), elsewhere.code));
  await sees(page, "That name is taken here, so you are ann 2.");

  await rename(page, "Ann  7");
  await until(page, () => g.me.name === "Ann 7");
  await page.reload();
  await sees(page, "Ann 7");
  assert.equal(await page.getByText("That name is taken").count(), 0, "a number that was typed is no sign of that");

  const leader = await stage.blank();
  await leader.evaluate(() => {
    g.room.setPrivate = async () => ({ ok: false, reason: "Only the leader can do that." });
  });
  await button(leader, "Make it private").click();
  await sees(leader, "Only the leader can do that.");
});

test("when the leader has looked away for 30 s the next player may start, and the card says why", async () => {
  const bo = await stage.blank({ namespace: "absent" }, { code: absent.code });
  await rename(bo, "Bo");
  const cy = await stage.blank({ namespace: "absent" }, { code: absent.code });
  await sees(bo, "Ann is away, so you can press Start.");
  await sees(cy, "Ann is away. Waiting for Bo to start.");
  assert.equal(await bo.getByRole("button", { name: /Remove|private/ }).count(), 0);
  await startMatch(bo, [cy]);
});
