// What a game makes of the lobby: its own content on the card, no card at all, a key, and only the two scripts.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { tempFolder } from "../../../../tools/harness/hub.mjs";
import {
  assertAccessible,
  button,
  codeOf,
  holdingBack,
  matchShows,
  PATIENT,
  pressBoard,
  sees,
  startMatch,
  useStage,
} from "../support/lobby.mjs";
import { BARE_PAGE, CUTTABLE, frames, inRoom, leave, until } from "../support/play.mjs";

const stage = useStage();
const bare = (search = "") => `${stage.hub().url}/games/bare/${search}`;
/** The blank game with more options, given as source text. */
const blankWith = (more, game) => `() => ({ ...(${stage.fixture(game)})(), ${more} })`;

/** The address of a page on disk, with copies of those scripts beside it. */
function pageWithCopies(...scripts) {
  const folder = tempFolder();
  for (const name of ["room.js", "game.js", ...scripts])
    copyFileSync(`target/classes/webroot/${name}`, join(folder, name));
  writeFileSync(join(folder, "index.html"), BARE_PAGE);
  return pathToFileURL(join(folder, "index.html")).href;
}

test("the game's element is filled once, outlives a match and another room, and keeps its keys and clicks", async () => {
  const game = blankWith(`lobby(g, el) {
    log.push(g.room.code.length + " " + g.players.length);
    document.head.insertAdjacentHTML("beforeend", "<style>:root { --text: rgb(200, 0, 0) } #motto { border-color: var(--text) }</style>");
    el.innerHTML = '<label>Motto <input id="motto"></label><button>More</button>';
    el.lastChild.onclick = () => log.push("more");
    addEventListener("keydown", ({ key }) => log.push(key));
  }`);
  const page = await stage.visit(bare(), { game });
  const motto = page.getByLabel("Motto");
  await motto.click();
  await page.keyboard.type("wasd ");
  await stage.player(page, "Bo");
  await sees(page, "Players 2 / 8");
  await page.keyboard.type("go");
  await button(page, "More").dblclick();
  assert.equal(await motto.evaluate((field) => getComputedStyle(field).borderColor), "rgb(200, 0, 0)");
  await assertAccessible(page);

  await startMatch(page);
  assert.ok(await motto.isHidden());
  await page.evaluate(() => g.gameOver());
  await motto.waitFor();
  assert.deepEqual(await page.evaluate(() => log), ["6 1", "more", "more"]);
  await page.evaluate(() => tickcli.join({ code: "WXYZ" }).then(() => {}));
  await sees(page, "WXYZ");
  assert.ok(await motto.isVisible());
  assert.deepEqual(await page.evaluate(() => [log.length, document.querySelector("#motto").value]), [3, "wasd go"]);
});

test("without the card a game draws and takes input between matches, and keeps the menu, notices and refusals", async () => {
  const game = blankWith(
    `lobby: false,
    frame(g) { if (g.pressed("fire")) log.push("fire"); window.axis = g.axis().x; },
    draw(g) { window.drawn = g.players.length; },
    overlay(g) { window.phase = g.room.phase; },
    onPointer() { log.push("pointer"); }`,
    { multiplayer: { player: { x: [0, 9] } } },
  );
  const page = await stage.visit(bare(), { game, initScript: CUTTABLE });
  const guest = await stage.visit(page.url(), { game });
  await until(page, () => drawn === 2 && phase === "lobby");
  assert.equal(await page.getByRole("dialog").count(), 0);
  const useInput = async () => {
    await pressBoard(page, 0.5, 0.5);
    await page.keyboard.press("Space");
    await page.keyboard.down("ArrowRight");
    await until(page, () => axis === 1 && log.length === 2);
    await page.keyboard.up("ArrowRight");
    assert.deepEqual(await page.evaluate(() => log.splice(0)), ["pointer", "fire"]);
  };
  await useInput();

  await page.evaluate(() => g.room.start());
  await until(page, () => phase === "playing");
  await frames(page, 4);
  assert.equal(await page.evaluate(() => presses), 0);
  await page.evaluate(() => g.gameOver());
  await until(page, () => phase === "over");
  await useInput();
  await assertAccessible(page);

  await leave(guest);
  await sees(guest, "You left the room.");
  await page.evaluate("cut = true; socket.close()");
  await sees(page, "Reconnecting…");
});

test("pages with one key meet in a private room, whatever the address says, and null is no key", async () => {
  const other = await stage.blank({ key: null });
  const key = "channel #7 / ü";
  const first = await stage.blank({ key });
  const second = await stage.blank({ key }, { code: await codeOf(other) });
  await sees(first, "Players 2 / 8");
  await sees(second, "Private room");
  assert.equal(await second.getByText(/No room had that code/).count(), 0);
  await sees(other, "Room code");

  const id = await inRoom(second);
  await second.reload();
  assert.equal(await inRoom(second), id);
  await second.evaluate(() => g.room.leave());
  await button(second, "Start a new room").click();
  await sees(second, "Players 2 / 8");
});

test("a page with a key offers no other room, and waits for its own to take a new version", async () => {
  const old = await stage.blank({ key: "versions", multiplayer: { quick: true } });
  await button(old, "QR code").waitFor();
  assert.equal(await old.getByRole("button", { name: /Play now|Play alone|with a code/ }).count(), 0);
  const updated = await stage.open(bare(), { game: stage.fixture({ key: "versions", version: 2 }) });
  await button(updated, "Reload the page").waitFor();
  await old.evaluate(() => g.room.leave());
  await sees(updated, "Private room");
});

test("a page that allows scripts by their nonce gets those that load on demand", async () => {
  const { url } = stage.hub();
  const page = join(tempFolder(), "nonce.html");
  const script = (name, text = "") => `<script nonce="n" ${name && `src="${url}/${name}"`}>${text}</script>`;
  writeFileSync(
    page,
    `<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-n'">
    ${script("room.js")}${script("game.js")}${script("", `Game({ lang: "de", multiplayer: { settings: { a: { default: true } } } })`)}`,
  );
  await sees(await stage.open(pathToFileURL(page).href), "Einstellungen");
});

test("the lobby shows and starts without the extras, and gains their parts when they come", async () => {
  const page = await stage.blank({}, { initScript: holdingBack("/extras/") });
  await sees(page, await codeOf(page));
  await button(page, "Copy invite link").waitFor();
  await startMatch(page);
  await page.evaluate(() => g.gameOver());
  await button(page, "Play again").waitFor();
  const answer = page.evaluate(() => g.ask());
  await page.getByLabel("Your answer").click();
  await page.keyboard.type("An");
  await page.evaluate(() => release());
  await button(page, "Join with a code").waitFor();
  await page.keyboard.type("n\n");
  assert.equal(await answer, "Ann");
  await button(page, "Change my name").waitFor();
});

test("with only the two scripts and no hub, a game against bots is played, saved and continued", async () => {
  const game = stage.fixture({ save: true, multiplayer: { min: 2, bots: 4, teams: 2, quick: true } });
  const page = await stage.visit(pageWithCopies(), { game });
  await sees(page, "You are offline, so this is a game for one.");
  await button(page, "Switch to team 2").click();
  await until(page, () => g.me.team === 1);
  await startMatch(page);
  assert.deepEqual(await page.evaluate(async () => [g.room.players.length, await g.save({ level: 2 })]), [
    4,
    { ok: true },
  ]);
  await page.evaluate(() => g.gameOver({ team: 1, text: "Blue by a mile" }));
  await sees(page, "Team 2 wins!");
  await button(page, "Play again").click();
  await sees(page, "Start afresh? This replaces your saved game.");
  await button(page, "Continue").click();
  await matchShows(page);
  assert.deepEqual(await page.evaluate(() => g.saved), { level: 2 });
});

test("offline, a language that lies beside the scripts is spoken, and a missing one is English", async () => {
  const url = pageWithCopies("roomhub-ja.js");
  const japanese = await stage.visit(url, { game: stage.fixture({ lang: "ja" }), initScript: PATIENT });
  await button(japanese, "ゲーム開始").waitFor();
  assert.equal(await japanese.evaluate(() => g.me.name), "あなた");
  const forTwo = await stage.visit(url, { game: stage.fixture({ lang: "nl", multiplayer: { min: 2 } }) });
  await sees(forTwo, "You are offline: this game needs 2 players, and its hub cannot be reached.");
});

test("a site with copies of the two scripts gets its language and the extras from the hub", async () => {
  const page = await stage.visit(pageWithCopies(), { game: stage.fixture({ lang: "zh-Hans", hub: stage.hub().url }) });
  await button(page, "开始游戏").waitFor();
  await until(page, () => "roomhubExtras" in window);
});
