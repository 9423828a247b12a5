// The leader board under a result.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { assertAccessible, assertFits, button, sees, startMatch, useStage } from "../support/lobby.mjs";
import { until } from "../support/play.mjs";

/** Each player names their own score. */
const game = (title, multiplayer) => ({
  [`${title}/index.html`]: `<!doctype html><script src="room.js"></script><script src="game.js"></script>
    <script type="module" src="main.js"></script>`,
  [`${title}/referee.js`]: 'import "./main.js";',
  [`${title}/main.js`]: `Game({
    title: "${title}",
    multiplayer: ${JSON.stringify(multiplayer)},
    boards: { points: { reset: "weekly", label: { en: "Points", de: "Punkte" } }, other: {} },
    onAction(g, from, name, value) {
      if (name === "score") g.score("points", from, value);
      else g.gameOver();
    },
  });`,
});
const games = gamesFolder({ ...game("crowd", { max: 8 }), ...game("late", {}), ...game("world", { dropIn: true }) });
const stage = useStage(() => startHub({ args: ["--games", games] }));

const act = (page, ...call) => page.evaluate((call) => tickcli.room.act(...call), call);
const rowsOf = (page) =>
  page.getByRole("row").evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

test("the result has the top rows and my own, as text and in the card's language", async () => {
  const page = await stage.example("crowd", { locale: "de-DE" });
  await page.evaluate(() => tickcli.room.rename("Ich"));
  const names = ["<b>Ann</b>", "W".repeat(24), "مرحبا بالعالم", "Di", "Ed"];
  const others = [];
  for (const name of names) others.push(await stage.player(page, name));
  await startMatch(page, [], "Spiel starten");
  const values = [1234567.8916, 4000, 30.5, 20, 10];
  await Promise.all([...others.map((room, index) => room.act("score", values[index])), act(page, "score", 1)]);
  await act(page, "end");
  await page.getByRole("table", { name: "Punkte · diese Woche" }).waitFor();
  assert.deepEqual(await rowsOf(page), [
    ["1", names[0], "1.234.567,892"],
    ["2", names[1], "4.000"],
    ["3", names[2], "30,5"],
    ["4", "Di", "20"],
    ["6", "Ichdu", "1"],
  ]);
  const table = await page.getByRole("table").boundingBox();
  const again = await page.locator(".start button").boundingBox();
  assert.ok(table.x + table.width < 360 && again.y + again.height <= 640);
  await assertFits(page);
  await assertAccessible(page);
});

test("a board that is out of reach leaves no trace, and rows that come late move no button", async () => {
  const page = await stage.example("late");
  await page.evaluate(() => {
    const { board } = tickcli;
    window.asks = 0;
    tickcli.board = async (...query) => {
      if (++window.asks % 2) throw new Error("The database cannot be reached.");
      await new Promise((resolve) => (window.answer = resolve));
      return board(...query);
    };
  });
  const places = () => Promise.all(["Copy invite link", "Play again"].map((name) => button(page, name).boundingBox()));
  for (const [height, start] of [
    [640, "Start game"],
    [900, "Play again"],
  ]) {
    await page.setViewportSize({ width: 360, height });
    await startMatch(page, [], start);
    await page.evaluate(() => Object.assign(window, { asks: 0, answer: null }).asks);
    await act(page, "score", height);
    await act(page, "end");
    await sees(page, "Game over");
    await until(page, () => !!window.answer);
    assert.equal(await page.getByText("Points").count(), 0);
    const before = await places();
    await page.evaluate(() => answer());
    await sees(page, `${height}`);
    for (const [index, { y }] of (await places()).entries()) assert.ok(Math.abs(y - before[index].y) <= 1, `${height}`);
  }
});

test("an open world shows the board for as long as its result", async () => {
  const page = await stage.example("world");
  await until(page, () => tickcli.room.refereed && tickcli.room.loop.isReady(tickcli.room.me.id));
  await act(page, "score", 7);
  // A busy machine may miss the four seconds of one result.
  const valueAfterEnd = () => act(page, "end").then(async () => (await rowsOf(page))[0]?.[2]);
  await becomes(valueAfterEnd, "7");
  await page.getByRole("table").waitFor({ state: "detached" });
});
