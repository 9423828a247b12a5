import assert from "node:assert/strict";
import { test } from "node:test";
import { startHubWithBarePage, usePages } from "../support/play.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const site = usePages(() => startHubWithBarePage({}, ["--auth-key", keyFile(), "--no-guests"]));
const open = (token, multiplayer) =>
  site.open(`${site.hub.url}/games/bare/`, { game: `() => (${JSON.stringify({ token, multiplayer })})` });

test("a signed-in player has the token's name, as text, and cannot change it", async () => {
  const page = await open(jwt({ sub: 7, name: "<img src=x> Ann" }));
  await page.getByText("<img src=x> Ann").first().waitFor();
  assert.equal(await page.getByText(/Change my name|Keep my progress/).count(), 0);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

test("nor can they from the menu of a drop-in game", async () => {
  const page = await open(jwt({ sub: 8, name: "Bo" }), { dropIn: true });
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Leave" }).waitFor();
  assert.equal(await page.getByText(/Change my name|Keep my progress/).count(), 0);
});

test("a page that is denied says why and does not play alone", async () => {
  for (const [token, reason] of [
    [jwt({ sub: "ann", exp: 1 }), /sign-in has expired/],
    [undefined, /takes no guests/],
  ]) {
    const page = await open(token);
    await page.getByText(reason).first().waitFor();
    assert.equal(await page.evaluate(() => tickcli.room), null);
  }
});
