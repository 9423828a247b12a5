// The link that carries a guest to another browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFits, button, codeOf, sees, useStage } from "../support/lobby.mjs";
import { inRoom, startHubWithBarePage, until } from "../support/play.mjs";

const PORTAL = '<!doctype html><iframe src="index.html" width="340" height="600"></iframe>';
const stage = useStage(() => startHubWithBarePage({ "portal.html": PORTAL }));
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const NO_CLIPBOARD = 'Object.defineProperty(navigator, "clipboard", {});';
/** An init script: `joins` has the joins that the page has sent. */
const TAPPED = `window.joins = [];
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply: (send, socket, [data]) => (/"t":"join"/.test(data) && joins.push(JSON.parse(data)), send.call(socket, data)),
  });`;
const OTHER = "0123456789abcdefghijklmnopqrstuv";

const bare = (rest = "") => `${stage.hub().url}/games/bare/${rest}`;
const secretOf = (page) => page.evaluate(() => tickcli.storage.browser.get("person"));
const question = (page) => page.getByText("Switch to the player in this link?");
const joinsAs = (page, secret) => until(page, (secret) => tickcli.room && joins.at(-1).person === secret, secret);
async function copied(page, label) {
  await button(page, label).click();
  await sees(page, "Link copied.");
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a new browser is the link's person from its first join, and the secret goes nowhere else", async () => {
  const first = await stage.visit(bare("?hard=1#level"), { game: stage.fixture(), ...CLIPBOARD });
  const secret = await secretOf(first);
  await button(first, "Keep my progress").click();
  const link = await copied(first, "Copy my link");
  assert.equal(link, bare(`?hard=1#me=${secret}`));
  assert.equal(await first.getByRole("textbox").count(), 0);
  await assertFits(first);
  await assertAccessible(first);

  const game = `() => ({ ...(${stage.fixture()})(), inviteUrl: location.href })`;
  const second = await stage.visit(link, { game, initScript: TAPPED, ...CLIPBOARD });
  await sees(second, "You are now playing with that link's progress.");
  const [join, ...others] = await second.evaluate(() => joins);
  assert.deepEqual([join.person, join.link, others], [secret, bare("?hard=1"), []]);
  assert.equal(await question(second).count(), 0);
  const invitation = bare(`?hard=1&room=${await codeOf(second)}`);
  assert.deepEqual([second.url(), await copied(second, "Copy invite link")], [invitation, invitation]);
  await second.goBack();
  assert.equal(second.url(), "about:blank");
});

test("someone else's browser is asked first, and a mangled link changes nothing", async () => {
  const page = await stage.blank({}, { initScript: TAPPED });
  const own = await secretOf(page);
  await page.goto(bare(`#me=${OTHER.slice(0, 24)}`));
  await page.getByText("cut short or damaged").waitFor();
  await button(page, "Close").click();
  const address = page.url();
  assert.doesNotMatch(address, /#/);

  // Only the fragment differs, so the page stays loaded.
  await page.goto(`${address}#me=${OTHER}`);
  await question(page).waitFor();
  await assertAccessible(page);
  await button(page, "Cancel").click();
  await question(page).waitFor({ state: "detached" });
  assert.deepEqual([page.url(), await secretOf(page)], [address, own]);

  await page.goto(bare(`#me=${OTHER}).`));
  await joinsAs(page, own);
  await button(page, "Switch player").click();
  await joinsAs(page, OTHER);
  assert.equal(await question(page).count(), 0);
});

test("an open world in a portal has the link in its menu, to copy by hand, and takes a pasted one", async () => {
  const game = stage.fixture({ inviteUrl: bare("portal.html"), multiplayer: { dropIn: true } });
  const page = await stage.open(bare("portal.html"), { game, screen: "phone", initScript: NO_CLIPBOARD + TAPPED });
  const frame = page.frames()[1];
  await inRoom(frame);
  await button(frame, "Menu").click();
  await button(frame, "Keep my progress").click();
  await button(frame, "Copy my link").click();
  await frame.getByText("Copying is blocked here.").waitFor();
  const field = frame.getByLabel("Copy this link by hand");
  assert.equal(await field.count(), 0);
  await button(frame, "Show it").click();
  assert.equal(await field.inputValue(), bare(`index.html#me=${await secretOf(frame)}`));

  await frame.getByLabel("Or paste your link").fill(bare(`#me=${OTHER}`));
  await page.keyboard.press("Enter");
  await button(frame, "Switch player").click();
  await joinsAs(frame, OTHER);
});

test("a page without a hub offers no link", async () => {
  const page = await stage.blank({ hub: "ftp://none", multiplayer: { dropIn: true } });
  await until(page, () => tickcli.room.local && window.roomhubExtras);
  await button(page, "Menu").click();
  await button(page, "Leave").waitFor();
  assert.equal(await button(page, "Keep my progress").count(), 0);
});
