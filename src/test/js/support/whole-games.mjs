// The whole games that the README and the docs print, and a way to play any of them.
import assert from "node:assert/strict";
import { codeBlocks } from "./docs.mjs";
import { frames, start, until } from "./play.mjs";

export const wholeGames = [
  "../README.md",
  "game.md",
  "guide.md",
  "matchmaking.md",
  "open-worlds.md",
  "progress.md",
].flatMap((name) => codeBlocks(name, "js").map((code, index) => ({ name: `${name} example ${index + 1}`, code })));
export const [guidePage] = codeBlocks("guide.md", "html");

/** Plays to the end, or in a game that has none until the player has moved. Resolves to the pages. */
export async function playWholeGame(site, url, code) {
  const pages = [await site.enter(url)];
  if (code.includes("seats: 2")) pages.push(await site.enter(pages[0].url()));
  if (code.includes("dropIn")) await until(pages[0], () => tickcli.room.things.length);
  else await start(...pages);
  const [first] = pages;
  const before = await first.evaluate(() => tickcli.room.me.x);
  const goal = code.includes("gameOver") ? () => tickcli.room.phase === "over" : (x) => tickcli.room.me.x !== x;

  await first.keyboard.down("ArrowRight");
  for (let round = 0; round < 300 && !(await first.evaluate(goal, before)); round++) {
    for (const page of pages) {
      await page.mouse.click(60, 150);
      await page.keyboard.press("Space");
      await frames(page, 2);
    }
  }
  assert.ok(await first.evaluate(goal, before));
  return pages;
}
