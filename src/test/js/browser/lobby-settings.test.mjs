import assert from "node:assert/strict";
import { test } from "node:test";
import { until as eventually } from "../../../../tools/harness/clients.mjs";
import {
  assertAccessible,
  assertFits,
  button,
  codeOf,
  mainButtons,
  matchShows,
  sees,
  useStage,
} from "../support/lobby.mjs";
import { until } from "../support/play.mjs";

const stage = useStage();
const NARROW = { viewport: { width: 320, height: 568 } };
const settings = {
  rounds: { label: "Rounds", range: [1, 10], default: 3 },
  map: { label: "<b>Map</b>", options: ["ice", "lava"], labels: { lava: "Hot lava" } },
  hints: { label: "Hints", default: true },
  seed: { range: [0, 9999] },
};
const choices = { hat: { label: "Hat", options: ["🎩", "👑", "🧢"] }, role: { options: ["mage", "thief"] } };
const row = (page, text) => page.getByRole("listitem").filter({ hasText: text });
const hasSettings = (page, wanted) =>
  until(page, (wanted) => Object.entries(wanted).every(([name, value]) => g.settings[name] === value), wanted);

test("the leader sets each kind of setting from the keyboard, and the others read them", async () => {
  const game = { multiplayer: { settings } };
  const leader = await stage.blank(game, NARROW);
  const guest = await stage.blank(game, { code: await codeOf(leader) });
  await leader.getByLabel("Rounds").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Tab", "ArrowDown", "Tab", "Space", "Tab"])
    await leader.keyboard.press(key);
  await leader.keyboard.type("123456\n");
  await hasSettings(guest, { rounds: 5, map: "lava", hints: false, seed: 9999 });
  assert.equal(await leader.getByLabel("seed").inputValue(), "9999");

  const read = guest.getByRole("group", { name: "Settings" });
  await read.getByText("9999").waitFor();
  assert.deepEqual(await read.locator("p").allTextContents(), [
    "Rounds 5",
    "<b>Map</b> Hot lava",
    "Hints Off",
    "seed 9999",
  ]);
  assert.equal(await read.locator("input,select").count(), 0);
  await assertAccessible(guest);

  await leader.evaluate(() => g.setSettings({ rounds: 1, hints: true, seed: 7 }));
  await eventually(async () => (await leader.getByLabel("seed").inputValue()) === "7");
  assert.equal(await leader.getByLabel("Rounds").inputValue(), "1");
  assert.ok(await leader.getByLabel("Hints").isChecked());
});

test("a row of the room list names the settings that are not at their defaults", async () => {
  const first = await stage.blank({ multiplayer: { settings } });
  await first.evaluate(() => g.setSettings({ rounds: 7, map: "lava" }));
  await sees(await stage.blank({ multiplayer: { settings } }), "Rounds: 7 · <b>Map</b>: Hot lava");
});

test("a choice shows in the player's row for everyone, and is there on the next visit", async () => {
  const leader = await stage.blank({ multiplayer: { choices } });
  const guest = await stage.blank({ multiplayer: { choices } }, { code: await codeOf(leader) });
  await guest.getByRole("radiogroup", { name: "Hat" }).getByRole("radio", { name: "👑" }).click();
  await guest.keyboard.press("ArrowRight");
  await guest.getByLabel("role").selectOption("thief");
  await row(leader, "🧢").getByText("thief").waitFor();
  await guest.goto(guest.url().split("?")[0]);
  await guest.getByRole("radio", { name: "🧢", checked: true }).waitFor();
});

test("with settings, choices and eight players the card fits 320 px and a desktop, with its main button in view", async () => {
  const page = await stage.blank({ lang: "de", multiplayer: { settings, choices, quick: true } }, NARROW);
  for (let n = 1; n < 8; n++) await stage.player(page, `Maximilian Hohenberg ${n}`);
  await sees(page, "Spieler 8 / 8");
  for (const viewport of [NARROW.viewport, { width: 1280, height: 720 }]) {
    await page.setViewportSize(viewport);
    await assertFits(page);
    assert.deepEqual(await mainButtons(page), ["Spiel starten"]);
    const { y, height } = await button(page, "Spiel starten").boundingBox();
    assert.ok(y >= 0 && y + height <= viewport.height, `${y}`);
    await assertAccessible(page);
  }
});

test("bots are marked, are not counted and cannot be removed, and make Play alone possible", async () => {
  const page = await stage.blank({ multiplayer: { min: 2, bots: 3 } });
  await stage.player(page, "Bo");
  await sees(page, "Players 2 / 8");
  await eventually(async () => (await page.getByText("bot", { exact: true }).count()) === 1);
  const removals = page.getByRole("button", { name: /^Remove/ });
  assert.deepEqual(await removals.evaluateAll((all) => all.map(({ title }) => title)), ["Remove Bo"]);
  await button(page, "Play alone").click();
  await matchShows(page);
  assert.deepEqual(await page.evaluate(() => g.room.players.map(({ id }) => g.isBot(id))), [false, true, true]);
});

test("Play now is the main button until a friend is in, and leads to a room that counts down", async () => {
  const page = await stage.blank({ multiplayer: { quick: true, min: 2, bots: 3, settings } }, NARROW);
  await sees(page, "Play now, or invite friends.");
  assert.deepEqual(await mainButtons(page), ["Play now"]);
  const friend = await stage.player(page, "Bo");
  await sees(page, "Everyone here? Press Start.");
  assert.deepEqual(await mainButtons(page), ["Start game"]);
  friend.leave();
  await sees(page, "Play now, or invite friends.");

  await page.getByLabel("<b>Map</b>").selectOption("lava");
  await button(page, "Play now").click();
  await sees(page, "The match starts by itself.");
  await hasSettings(page, { map: "lava" });
  const timer = page.getByRole("timer");
  const first = await timer.textContent();
  assert.match(first, /^Starts in \d+ s$/);
  await eventually(async () => (await timer.textContent()) !== first);
  assert.equal(await timer.evaluate((one) => one.closest("[aria-live],[role=status],[role=alert]")), null);
  assert.deepEqual(await mainButtons(page), ["Start now"]);
  await button(page, "Start now").click();
  await matchShows(page);

  await stage.player(page, "Stranger");
  await button(page, "Menu").click();
  await button(page, "Copy invite link").waitFor();
  const rights = page.getByRole("button", { name: /Remove|private|Start now|Start game|again/ });
  assert.equal(await rights.count(), 0);
  await page.evaluate(() => g.gameOver());
  await timer.waitFor();
  await sees(page, "Game over");
  assert.equal((await rights.count()) + (await page.getByRole("combobox").count()), 0);
  await assertFits(page);
  await matchShows(page);
  assert.equal(await page.evaluate(() => g.match), 2);
});
