import assert from "node:assert/strict";
import { test } from "node:test";
import { codeBlocks, readDoc } from "../support/docs.mjs";
import { frames, start, startHubWithBarePage, until, usePages } from "../support/play.mjs";

const examples = ["../README.md", "game.md", "guide.md", "open-worlds.md"].flatMap((name) =>
  codeBlocks(name, "js").map((code, index) => ({ name: `${name} example ${index + 1}`, code })),
);
const [guidePage] = codeBlocks("guide.md", "html");
const files = examples.flatMap(({ code }, index) => [
  [`${index}.html`, guidePage.replace("main.js", `${index}.js`)],
  [`${index}.js`, code],
]);
const site = usePages(() => startHubWithBarePage(Object.fromEntries(files)));

for (const [index, { name, code }] of examples.entries()) {
  test(`${name} can be played`, async () => {
    const pages = [await site.enter(`${site.hub.url}/games/bare/${index}.html`)];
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
  });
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
