import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";
import { start, until, usePages } from "../support/play.mjs";
import { panel, screen, seated } from "../support/playground.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

/** The first screen is signed in, and the second a guest. */
const game = (title) => `globalThis.g = Game({
    title: "${title}",
    token: globalThis.frameElement?.handle.number === 1 ? "${jwt({ sub: "ann" })}" : null,
    onAction: (g, from, name, coins) => void g.earn(from, { coins }),
  });`;
const folder = writeFiles(tempFolder(), {
  "index.html": `<!doctype html><script src="room.js"></script><script src="game.js"></script>
    <script type="module" src="main.js"></script>`,
  "main.js": game("Hosted"),
});
const site = usePages(() => startHub({ args: ["dev", folder, "--auth-key", keyFile()] }));

/** Both screens earn, and are reset one after the other. */
async function showsAndResets(earn) {
  const page = await site.open(site.hub.url, { viewport: { width: 1000, height: 480 } });
  const frames = await seated(page, 2);
  await start(...frames);
  const profile = panel(page, "Profile");
  for (const [index, frame] of frames.entries()) await frame.evaluate(earn, 70 + index);
  for (const [index, frame] of frames.entries()) {
    await screen(page, index + 1)
      .locator('[data-part="name"]')
      .click();
    await profile.getByText(`coins ${70 + index}`).waitFor();
    await profile.getByRole("button", { name: "Reset" }).click();
    await profile.getByText("coins").waitFor({ state: "detached" });
    await until(frame, () => tickcli.room.online);
    assert.deepEqual(await frame.evaluate(() => tickcli.profile()), {});
  }
  await frames[0].evaluate(earn, 5);
  assert.deepEqual(await frames[0].evaluate(() => tickcli.profile()), { coins: 5 });
}

test("the inspector shows each screen's own profile, and resets it", () =>
  showsAndResets((coins) => g.setProfile(g.me.id, { coins })));

test("it does so too when a referee holds the profiles", () => {
  writeFiles(folder, { "main.js": game("Refereed"), "referee.js": 'import "./main.js";' });
  return showsAndResets((coins) => g.act("earn", coins));
});

test("only this machine may reset a profile, and no other site is let through", async () => {
  const preflight = { origin: "http://games.example.com", "access-control-request-method": "DELETE" };
  for (const [method, headers, status] of [
    ["DELETE", {}, 400],
    ["DELETE", { host: "games.example.com" }, 403],
    ["DELETE", { "x-forwarded-for": "192.0.2.7" }, 403],
    ["POST", {}, 405],
    ["OPTIONS", preflight, 405],
  ]) {
    const [response] = await once(request(`${site.hub.url}/playground/profile`, { method, headers }).end(), "response");
    assert.deepEqual(
      [response.resume().statusCode, response.headers["access-control-allow-origin"]],
      [status, undefined],
    );
  }
});
