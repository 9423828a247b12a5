import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { launchBrowser, openPage } from "../../../../tools/harness/browser.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";

let hub;
let browser;

before(async () => {
  const games = tempFolder();
  mkdirSync(join(games, "long"));
  writeFileSync(join(games, "long", "index.html"), `<title>${"Long".repeat(20)}</title>`);
  browser = await launchBrowser();
  hub = await startHub({ args: ["--games", games] });
});
after(() => Promise.all([browser?.close(), hub?.stop()]));

for (const colorScheme of ["light", "dark"]) {
  test(`the ${colorScheme} gallery is accessible and fits the narrowest phone`, async () => {
    const viewport = { width: 320, height: 568 };
    const page = await openPage(browser, hub.url, { screen: "phone", viewport, colorScheme });

    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    await page.evaluate(axe.source);
    assert.deepEqual(await page.evaluate(async () => (await window.axe.run()).violations), []);
    assert.deepEqual(page.consoleErrors, []);

    await page.getByRole("link", { name: /^Tag/ }).tap();
    await page.waitForURL(/\/games\/tag\//);
  });
}
