import assert from "node:assert/strict";
import { test } from "node:test";
import { readDoc } from "../support/docs.mjs";
import { startHubWithBarePage, usePages } from "../support/play.mjs";
import { guidePage, playWholeGame, wholeGames } from "../support/whole-games.mjs";

const files = wholeGames.flatMap(({ code }, index) => [
  [`${index}.html`, guidePage.replace("main.js", `${index}.js`)],
  [`${index}.js`, code],
]);
const site = usePages(() => startHubWithBarePage(Object.fromEntries(files)));

for (const [index, { name, code }] of wholeGames.entries()) {
  test(`${name} can be played`, () => playWholeGame(site, `${site.hub.url}/games/bare/${index}.html`, code));
}

test("the reference names everything on g", async () => {
  const [page] = await site.gather(1, () => ({}));
  const names = await page.evaluate(() => Object.keys(g));
  const reference = readDoc("game.md");
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\\bg\\.${name}\\b`).test(reference)),
    [],
  );
});
