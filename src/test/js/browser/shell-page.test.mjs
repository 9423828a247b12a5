import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { freePorts, target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { BARE_PAGE, inRoom, start, until, usePages } from "../support/play.mjs";

const site = usePages();
const bare = () => `${site.hub.url}/games/bare/`;

function pageOnDisk() {
  const folder = tempFolder();
  for (const name of ["room.js", "game.js"]) copyFileSync(join(target, "classes/webroot", name), join(folder, name));
  writeFileSync(join(folder, "index.html"), BARE_PAGE);
  return pathToFileURL(join(folder, "index.html")).href;
}

test("a wrong option is named, with the nearest right one", async () => {
  const page = await site.open(bare());
  const refused = (options, message) =>
    assert.rejects(
      page.evaluate((options) => void Game(options), options),
      message,
    );
  await refused({ titel: "A" }, /titel.*title/);
  await page.getByText(/titel.*title/).waitFor();
  await refused({ multiplayer: { team: 2 } }, /team.*teams/);
  await refused({ multiplayer: { max: -1 } }, /max/);
  await refused({ size: [100] }, /"size" must be \[width, height\]/);
  await refused({ draw: 1 }, /"draw" must be a function/);
  await refused({ boards: { wins: { keep: "best" } } }, /boards\.wins: "keep" must be one of highest, lowest/);
  await refused({ buttons: [{ id: "a", lable: "A" }] }, /lable.*label/);
  await refused({ buttons: [..."abcde"].map((id) => ({ id })) }, /at most 4/);

  const early = await page.evaluate(() => {
    const g = Game({ title: "Café Wars 2!", hub: null, token: null, inviteUrl: null });
    return [g.players, { ...g.shared }];
  });
  assert.deepEqual(early, [[], {}]);
  await inRoom(page);
  assert.equal(await page.evaluate(() => tickcli.room.spec.namespace), "café-wars-2");
  assert.equal(await page.locator("meta[name=viewport]").count(), 1);
  assert.equal(await page.getByText(/at most 4/).count(), 0);
});

test("the address follows the room and keeps the rest, and an invite can point elsewhere", async () => {
  const game = () => ({ inviteUrl: "https://portal.example/play?id=7" });
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await site.enter(`${bare()}?a=b%20c&flag#top`, { game, permissions });
  const code = await page.evaluate(() => g.room.code);
  assert.equal(page.url(), `${bare()}?a=b%20c&flag&room=${code}#top`);
  await page.getByRole("button", { name: "Copy invite link" }).click();
  await page.getByText("Link copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, `https://portal.example/play?id=7&room=${code}`);

  await page.evaluate(async () => void (await tickcli.join({ code: "next-game" })));
  assert.equal(page.url(), `${bare()}?a=b%20c&flag&room=NEXTGAME#top`);
  await start(page);
  assert.deepEqual(await page.evaluate(() => [g.room.code, g.match]), ["NEXTGAME", 1]);
});

test("a join that the game makes from the head wins over the page's own", async () => {
  const game = () => {
    queueMicrotask(() => tickcli.join({ code: "EARLY" }));
    return {};
  };
  const page = await site.open(bare(), { game });
  await page.waitForURL(/room=EARLY/);
  await start(page);
  assert.equal(await page.evaluate(() => g.room.code), "EARLY");
});

test("opened from a file, a game plays alone, says so, and saves", async () => {
  const page = await site.enter(pageOnDisk(), {
    game: () => ({
      save: true,
      setup: (g) => g.shared.set({ count: g.saved?.count ?? 0 }),
      onAction: (g) => g.shared.set({ count: g.shared.count + 1 }),
    }),
  });
  await page
    .getByText(/offline/i)
    .first()
    .waitFor();
  await start(page);
  assert.equal(await page.evaluate(async () => (await g.act("add")).ok && (await g.save(g.shared)).ok), true);
  await page.reload();
  await page.getByRole("button", { name: "Continue" }).click();
  await until(page, () => g.shared.count === 1);
});

test("without a hub, an invited player and a game for two get an explanation instead of a solo game", async () => {
  const [port] = await freePorts(1);
  const invited = await site.open(`${bare()}?room=ABCDEF`, { game: `() => ({ hub: "http://127.0.0.1:${port}" })` });
  await invited.getByRole("button", { name: /again/i }).waitFor();
  const pair = await site.open(pageOnDisk(), { game: () => ({ multiplayer: { seats: 2 } }) });
  await invited.getByRole("status").getByText("You are offline, or the hub cannot be reached.").waitFor();
  await pair.getByText(/^You are offline: this game needs 2 players/).waitFor();
  for (const page of [invited, pair]) assert.equal(await page.evaluate(() => tickcli.room), null);
  assert.match(invited.url(), /room=ABCDEF/);
});

test("a frame in another site, where storage and the clipboard throw, plays and reconnects", async (t) => {
  const portal = createServer((_request, response) => {
    response.setHeader("content-type", "text/html");
    response.end(`<iframe src="${bare()}" width="380" height="280"></iframe>`);
  });
  await new Promise((done) => portal.listen(0, "127.0.0.1", done));
  t.after(() => portal.close().closeAllConnections());
  const restrict = () => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "clipboard", { get });
    window.WebSocket = class extends WebSocket {
      constructor(...args) {
        super(...args);
        window.socket = this;
      }
    };
  };
  const page = await site.open(`http://localhost:${portal.address().port}/`, {
    game: () => ({ onAction: (g) => g.shared.set({ count: (g.shared.count ?? 0) + 1 }) }),
    initScript: `(${restrict})()`,
  });
  const frame = page.frames()[1];
  const id = await inRoom(frame);
  await frame.getByRole("button", { name: "Copy invite link" }).click();
  assert.equal(await frame.getByRole("textbox").inputValue(), frame.url());

  await start(frame);
  const after = await frame.evaluate(async () => {
    await g.act("add");
    socket.close();
    await g.act("add");
    return [g.shared.count, g.me.id];
  });
  assert.deepEqual(after, [2, id]);
});
