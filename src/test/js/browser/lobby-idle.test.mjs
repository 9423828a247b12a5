import assert from "node:assert/strict";
import { test } from "node:test";
import { button, codeOf, sees, startMatch, useStage } from "../support/lobby.mjs";
import { startHubWithBarePage, until } from "../support/play.mjs";

const stage = useStage(() => startHubWithBarePage({}, ["--idle-ms", 6000, "--idle-warn-ms", 4500]));
const WARNING = "Nobody has played for a while. This room closes in about a minute.";

test("an idle room warns in the lobby and in a match, can be kept, and closes", async () => {
  const world = await stage.blank({ slot: "world", multiplayer: { dropIn: true } });
  const page = await stage.blank();
  const code = await codeOf(page);
  await sees(page, WARNING);
  const closesAt = await page.evaluate(() => g.room.closesAt);
  await button(page, "Keep it").click();
  await until(page, (first) => g.room.closesAt !== first, closesAt);

  await startMatch(page);
  await sees(page, WARNING);
  await button(page, "Start a new room").click();
  await sees(page, "Everyone here? Press Start.");
  assert.notEqual(await codeOf(page), code);
  await button(world, "Start a new room").waitFor();
});
