import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { tempFolder } from "../../../../tools/harness/hub.mjs";
import { codeBlocks } from "../support/docs.mjs";
import { assertAccessible, button, doubleTap, matchShows, sees, startMatch, useStage } from "../support/lobby.mjs";
import { leave, pointOf, startHubWithBarePage, until } from "../support/play.mjs";
import { connectTo } from "../support/sql.mjs";

const tally = codeBlocks("game.md", "js").find((code) => code.includes('"Tally"'));
const page = `<!doctype html><script src="room.js"></script><script src="game.js"></script><script>window.g = ${tally}</script>`;
const url = `jdbc:sqlite:${join(tempFolder(), "saves.db")}`;
// The hub gives up on a locked database sooner than it would by default.
const stage = useStage(() => startHubWithBarePage({ "tally.html": page }, ["--db", `${url}?busy_timeout=200`]));
let connection;
function sql(statement) {
  connection ??= connectTo(url);
  return connection.run(statement);
}
after(() => connection?.close());

const address = () => `${stage.hub().url}/games/bare/tally.html`;
const unsaved = (page) => page.getByRole("alert").filter({ hasText: /^Progress is not saved\. \w/ });
const counts = (page, count) => until(page, (count) => g.shared.count === count, count);

/** A person in a new room's lobby, whose save has counted to 1. */
async function personWithSave() {
  const page = await stage.visit(address());
  await page.evaluate(() => g.room.rename("Bo"));
  await startMatch(page);
  assert.ok(await page.evaluate(async () => (await g.save({ count: 1 })).ok));
  await leave(page);
  return page;
}

test("a guest's save is continued once the guest has asked and the leader has agreed", async () => {
  const [ann, bo] = await Promise.all([stage.visit(address()), personWithSave()]);
  await ann.evaluate(() => g.room.rename("Ann"));
  await bo.goto(ann.url());
  await sees(ann, "Bo has a saved game, and can ask to continue it.");
  assert.equal(await ann.getByRole("button", { name: /^Continue/ }).count(), 0);
  await button(bo, "Continue").click();
  await sees(bo, "You have asked Ann to continue your saved game.");
  await sees(ann, "Bo asks to continue their saved game.");
  await assertAccessible(ann);
  await startMatch(ann, [bo], "Continue Bo's game");
  await counts(ann, 1);
});

test("a double tap on Start, wherever it lands, leaves the question open", async () => {
  const page = await personWithSave();
  await page.goto(address());
  await page.getByRole("heading", { name: /^Other rooms/ }).waitFor();
  await button(page, "Continue").waitFor();
  for (const [x, y] of [
    [-0.5, 0.8],
    [0.5, 0.8],
    [0, -0.8],
  ]) {
    await button(page, "Start game").hover();
    await doubleTap(page, await pointOf(button(page, "Start game"), x, y));
    await button(page, "Cancel").click();
    assert.equal(await page.evaluate(() => g.match), 0);
  }
  await button(page, "Start game").click();
  await startMatch(page, [], "Start afresh");
  await counts(page, 0);
});

test("while saves cannot be reached the card says so, and playing anyway keeps the save", async () => {
  const page = await personWithSave();
  await sql("ALTER TABLE roomhub_saves RENAME TO out_of_reach");
  await page.goto(address());
  await sees(page, "Saved games cannot be reached right now. Still looking…");
  await button(page, "Start game").click();
  await button(page, "Play anyway").waitFor();
  await assertAccessible(page);
  await button(page, "Cancel").click();
  await button(page, "Play alone").click();
  await startMatch(page, [], "Play anyway");
  const waiting = await page.context().newPage();
  await waiting.goto(address());
  await sees(waiting, "Saved games cannot be reached right now. Still looking…");
  await button(waiting, "Start game").click();
  await button(waiting, "Play anyway").waitFor();

  await sql("ALTER TABLE out_of_reach RENAME TO roomhub_saves");
  assert.equal(await page.evaluate(async () => (await g.save({ count: 99 })).ok), false);
  await unsaved(page).waitFor();
  await button(waiting, "Play anyway").waitFor({ state: "detached" });
  await startMatch(waiting, [], "Continue");
  await counts(waiting, 1);
});

test("a guest whose browser keeps nothing is told that a save will not be found again", async () => {
  const initScript = `Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } })`;
  const page = await stage.visit(address(), { initScript });
  await page.getByText(/blocks storage here, so your saved game will not be found/).waitFor();
});

test("a double tap leaves a room private", async () => {
  const page = await stage.visit(address());
  await page.getByRole("heading", { name: /^Other rooms/ }).waitFor();
  await button(page, "Make it private").hover();
  await doubleTap(page, await pointOf(button(page, "Make it private")));
  assert.equal(
    await page.evaluate(() => g.room.hasSave().then(() => g.room.rename("Bo").then(() => g.room.isPrivate))),
    true,
  );
});

test("unsaved progress is shown until it is on disk, and so is a save that another tab has taken", async () => {
  const page = await personWithSave();
  await page.goto(address());
  await startMatch(page, [], "Continue");
  await sql("BEGIN IMMEDIATE");
  await button(page, "1").click();
  await unsaved(page).waitFor();
  for (const count of ["2", "3", "4"]) await button(page, count).click({ position: { x: 180, y: 20 } });
  await page.getByRole("dialog").getByText("Progress is not saved.").waitFor();
  await sql("ROLLBACK");
  await unsaved(page).waitFor({ state: "detached" });
  await startMatch(page, [], "Continue");
  await counts(page, 5);

  const second = await page.context().newPage();
  await second.goto(address());
  await button(second, "Continue").click();
  await matchShows(second);
  await button(page, "5").click();
  await unsaved(page).filter({ hasText: "newer game" }).waitFor();
});
