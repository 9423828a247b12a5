import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { codeBlocks } from "../support/docs.mjs";
import { assertAccessible, button, codeOf, sees, startMatch, typeCode, useStage } from "../support/lobby.mjs";
import { CUTTABLE, frames, hide, inRoom, leave, until } from "../support/play.mjs";

const stage = useStage();
const bare = () => `${stage.hub().url}/games/bare/`;
const link = (page, name) => page.getByRole("link", { name });
const reaches = (page, code) => until(page, (code) => tickcli.room.code === code, code);

/**
 * The portal of the docs, and at /sandbox the same with a frame that may not submit forms. It differs from the hub only
 * by its port, so the frame has storage; and the game names no `inviteUrl`, so the portal is not told of its room.
 */
const portal = createServer(({ url }, response) => {
  const html = codeBlocks("publishing.md", "html")[1].replace("https://files.portal.example/dots.html", bare());
  const sandbox = url.startsWith("/sandbox") ? 'sandbox="allow-scripts allow-same-origin"' : "";
  response.setHeader("content-type", "text/html").end(html.replace("<iframe", `<iframe ${sandbox}`));
});
await once(portal.listen(0, "127.0.0.1"), "listening");
after(() => portal.close().closeAllConnections());
const openPortal = (path) =>
  stage.open(`http://127.0.0.1:${portal.address().port}${path}`, { screen: "desktop", game: stage.fixture() });
async function gameIn(page) {
  await inRoom(page.frames()[1]);
  return page.frames()[1];
}

test("an invite link joins with a sentence's tail on it, and the address is tidied", async () => {
  const page = await stage.blank();
  const { code } = await stage.player(page, "Ann", { code: undefined });
  for (const query of [`?room=${code}).`, `?ROOM=${code}%29 see you`, `?amp;room=${code}…?fbclid=x`]) {
    await page.goto(bare() + query);
    await reaches(page, code);
    assert.equal(page.url(), `${bare()}?room=${code}`);
  }
});

test("fields work in a frame that may not submit forms, and leave an input method its keys", async () => {
  const page = await openPortal("/sandbox");
  const frame = await gameIn(page);
  const field = frame.getByRole("textbox");
  await button(frame, "Change my name").click();
  await field.fill("あ");
  for (const key of ["Enter", "Escape"]) {
    await field.dispatchEvent("keydown", { key, isComposing: true });
    await field.dispatchEvent("keydown", { key, keyCode: 229 });
  }
  await frames(frame, 2);
  await button(frame, "Save").click();
  await sees(frame, "あ");
  await button(frame, "Join with a code").click();
  await field.fill("zzzz");
  await field.press("Enter");
  await reaches(frame, "ZZZZ");
  await startMatch(frame);
  const answer = frame.evaluate(() => g.ask());
  await field.fill("word");
  await field.press("Enter");
  assert.equal(await answer, "word");
  assert.equal(await link(frame, "All games").count(), 0);
});

test("a reload of the portal returns to the match, but not after Leave or to a room that is gone", async () => {
  const page = await openPortal("/");
  const reload = async (page) => {
    await page.reload();
    return gameIn(page);
  };
  let frame = await gameIn(page);
  const [code, id] = await frame.evaluate(() => [g.room.code, g.me.id]);
  await startMatch(frame);
  frame = await reload(page);
  assert.deepEqual(await frame.evaluate(() => [g.room.code, g.me.id, g.room.started]), [code, id, true]);

  const invited = await openPortal(`/?room=${code}`);
  await (await gameIn(invited)).evaluate(() => void tickcli.join({ code: "NEXT" }));
  await reaches(invited.frames()[1], "NEXT");
  await invited.frames()[1].goto(invited.frames()[1].url());
  await gameIn(invited);
  assert.equal(await codeOf(await reload(invited)), "NEXT");
  await invited.goto(invited.url().replace(code, "FRESH"));
  assert.equal(await codeOf(await gameIn(invited)), "FRESH");

  await leave(frame);
  await sees(frame, "You left the room.");
  frame = await reload(page);
  const next = await codeOf(frame);
  assert.notEqual(next, code);
  await frame.evaluate((code) => {
    for (const [key, value] of Object.entries(sessionStorage))
      sessionStorage.setItem(key, value.replace(code, "ENDED"));
  }, next);
  frame = await reload(page);
  assert.deepEqual(await frame.evaluate(() => [g.room.code.length, g.room.isPrivate]), [6, false]);
});

test("after a new version, those who reload meet under the same code without pressing anything", async () => {
  const game = `() => ({ namespace: "versions", version: localStorage.version ?? 1 })`;
  const ann = await stage.visit(bare(), { game });
  const bo = await stage.visit(ann.url(), { game, initScript: CUTTABLE });
  const cy = await stage.visit(ann.url(), { game });
  const code = await codeOf(ann);
  await startMatch(ann, [bo, cy]);
  for (const page of [ann, bo, cy]) await page.evaluate("localStorage.version = 2");
  await ann.reload();
  await sees(ann, "That room runs another version of the game. Waiting for its players to reload…");
  await assertAccessible(ann);
  await bo.evaluate("window.cut = true; socket.close()");
  await cy.reload();
  for (const page of [ann, cy]) await reaches(page, code);
  await sees(ann, "Everyone here? Press Start.");
  await bo.evaluate("window.cut = false");
  await button(bo, "Reload the page").click();
  await reaches(bo, code);

  const outdated = await stage.visit(bare(), { game });
  await typeCode(outdated, code);
  await sees(outdated, "That room runs a newer version of the game. Reload this page.");
  await outdated.evaluate("localStorage.version = 2");
  await button(outdated, "Reload the page").click();
  await reaches(outdated, code);
});

test("another game's code leads to that game, from a card or the gallery, without its maker's parameters", async () => {
  const cup = await stage.visit(`${stage.hub().url}/games/four/?token=secret&cup&a8f3k2#private`);
  const code = await codeOf(cup);
  const invite = `${stage.hub().url}/games/four/?cup&room=${code}`;
  const page = await stage.example("four");
  await typeCode(page, code);
  await sees(page, "That code is for Four in a Row Cup.");
  assert.equal(await link(page, "Go to Four in a Row Cup").getAttribute("href"), invite);
  await assertAccessible(page);
  await page.goto(`${stage.hub().url}/games/tag/?room=${code}`);
  await link(page, "Go to Four in a Row Cup").click();
  await reaches(page, code);

  await page.goto(`${stage.hub().url}/games/lazeroids/?room=${code}`);
  await link(page, "Go to Four in a Row Cup").click();
  await reaches(page, code);

  await link(page, "All games").click();
  await typeInGallery(page, "ZZZZZZ");
  await sees(page, "No room has the code ZZZZZZ.");
  await typeInGallery(page, `(${invite}).`);
  await page.waitForURL(invite);
});

async function typeInGallery(page, text) {
  await page.getByLabel("Code or invite link").fill(text);
  await button(page, "Join").click();
}

test("a link to another site is shown with its host and never followed unasked, and none is needed", async () => {
  const away = await stage.blank({ title: "<b>Far</b>", inviteUrl: "https://portal.example/play?id=7" });
  const code = await codeOf(away);
  const linkless = await stage.player(away, "Bo", { code: undefined, spec: { namespace: "tag" } });
  const page = await stage.blank({ namespace: "here" }, { code });
  assert.equal(
    await link(page, "Go to <b>Far</b> on portal.example").getAttribute("href"),
    `https://portal.example/play?id=7&room=${code}`,
  );
  await typeCode(page, linkless.code);
  await sees(page, "That code is for tag. Open that game, and enter it there.");

  await page.goto(stage.hub().url);
  await typeInGallery(page, code);
  await link(page, "Go to the game on portal.example").waitFor();
  await assertAccessible(page);
  await typeInGallery(page, linkless.code);
  await page.waitForURL(`${stage.hub().url}/games/tag/?room=${linkless.code}`);
});

test("a time that a game has kept never meets the earlier clock of the next room", async () => {
  // The first room's clock starts an hour on.
  const initScript = `const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      const isFirst = typeof data === "string" && !location.search && !window.kept;
      send.call(this, isFirst ? data.replace('"clock":0', '"clock":3600000') : data);
    };`;
  const game = `() => ({ namespace: "clocks", draw(g) { window.kept ??= g.now; } })`;
  const young = await stage.visit(bare(), { game });
  const page = await stage.visit(bare(), { game, initScript });
  const finish = async () => {
    await until(page, () => g.room.started && kept >= 3600);
    await page.evaluate(() => g.gameOver());
    await sees(page, "Game over");
  };
  await startMatch(page);
  await finish();
  await button(page, "Play alone").click();
  await until(page, () => g.room.alone && g.now >= kept);
  await finish();

  await typeCode(page, await codeOf(young));
  await until(page, () => g.players.length === 2 && !window.kept);
  assert.equal(await young.evaluate(() => g.players.length), 2);
});

test("a room that has closed is not made anew by Join or by trying it again", async () => {
  const page = await stage.blank();
  const code = await codeOf(page);
  await page.evaluate(() => {
    const row = { code: "ENDED", host: "Ann", players: 1, max: 8 };
    const { rooms } = tickcli;
    tickcli.rooms = async () => {
      tickcli.rooms = rooms;
      return [row];
    };
  });
  await hide(page);
  await hide(page, false);
  await button(page, "Join").click();
  await sees(page, "That room has closed.");
  await sees(page, "None open right now.");
  assert.equal(await codeOf(page), code);

  await page.evaluate(() => g.room.leave());
  await button(page, `Try ${code} again`).click();
  await sees(page, `Room ${code} has closed.`);
  assert.equal(await page.evaluate(() => tickcli.room), null);
});
