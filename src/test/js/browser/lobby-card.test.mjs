import assert from "node:assert/strict";
import { test } from "node:test";
import { until as eventually } from "../../../../tools/harness/clients.mjs";
import {
  assertAccessible,
  button,
  codeOf,
  matchShows,
  sees,
  startMatch,
  typeCode,
  useStage,
} from "../support/lobby.mjs";
import { CUTTABLE, until } from "../support/play.mjs";

const stage = useStage();
const NARROW = { viewport: { width: 320, height: 568 } };
const row = (page, name) => page.getByRole("listitem").filter({ hasText: name });
const boxes = (page) =>
  page.getByRole("button").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

async function tabTo(page, name) {
  for (let presses = 0; presses < 20; presses++) {
    await page.keyboard.press("Tab");
    if (await button(page, name).evaluate((one) => one.matches(":focus"))) return;
  }
  assert.fail(`Tab never reaches ${name}`);
}

test("the card waits for enough players, gives only the leader Start, and shows the result", async () => {
  const game = { multiplayer: { min: 2 } };
  const host = await stage.blank(game, { permissions: ["clipboard-read", "clipboard-write"] });
  assert.equal(await host.getByRole("status").textContent(), "Waiting for 1 more player.");
  assert.ok(await button(host, "Start game").isDisabled());
  assert.equal(await button(host, "Play alone").count(), 0);
  await button(host, "Copy invite link").click();
  await sees(host, "Link copied.");
  const code = await codeOf(host);
  assert.equal(await host.evaluate(() => navigator.clipboard.readText()), host.url());
  assert.ok(host.url().endsWith(`?room=${code}`));

  const guest = await stage.blank(game, { code });
  await button(host, "Change my name").click();
  await host.keyboard.type("<img src=x> & Ann\n");
  await sees(guest, "Waiting for <img src=x> & Ann to start.");
  assert.equal(await guest.locator("img").count(), 0);
  assert.equal(await guest.getByRole("button", { name: /Start|Remove|private/ }).count(), 0);
  await sees(host, "Everyone here? Press Start.");

  await startMatch(host, [guest]);
  const lastLook = await host.evaluate(async () => {
    const from = performance.now();
    g.gameOver({ winner: g.me.id, text: "<b>9</b> points" });
    const { shadowRoot } = document.querySelector("roomhub-ui");
    while (!shadowRoot.querySelector("[role=dialog]")) await new Promise(requestAnimationFrame);
    return performance.now() - from;
  });
  assert.ok(lastLook >= 1400, `the card came back after ${lastLook} ms`);
  await sees(guest, "<img src=x> & Ann wins!");
  await guest.getByText("<b>9</b> points").waitFor();
  await startMatch(host, [guest], "Play again");
});

test("at 320 px, in light and dark, the card is accessible and the page's CSS changes nothing", async () => {
  const page = await stage.blank({ multiplayer: { teams: 2 } }, NARROW);
  await stage.player(page, "W".repeat(24));
  await stage.player(page, "Other host", { code: undefined });
  await button(page, "Join").waitFor();
  await button(page, "QR code").click();
  const qr = await page.getByRole("img", { name: "QR code of the invite link" }).elementHandle();
  await until(page, (canvas) => canvas.getContext("2d").getImageData(4, 4, 1, 1).data[3], qr);
  await assertAccessible(page);
  await typeCode(page, "oops");
  await page.getByRole("alert").waitFor();
  await assertAccessible(page);

  const before = await boxes(page);
  for (const { height, left, right } of before) assert.ok(height >= 44 && left >= 0 && right <= 320);
  assert.equal(await page.getByRole("dialog").evaluate((cover) => cover.scrollWidth), 320);
  await page.addStyleTag({
    content: `* { font: 40px/3 serif !important; color: red !important; letter-spacing: 9px !important; direction: rtl; }
      body * { margin: 30px !important; padding: 30px !important; position: static !important; --text: red; }
      body *::before { content: "x"; } div, button, h1, p { display: none !important; }`,
  });
  assert.deepEqual(await boxes(page), before);
  assert.equal(
    await page.getByRole("heading", { level: 1 }).evaluate((h1) => getComputedStyle(h1).color),
    "rgb(241, 242, 249)",
  );
});

test("everything works from the keyboard, and a redraw keeps focus and typed text", async () => {
  const page = await stage.blank();
  await tabTo(page, "Change my name");
  assert.equal(await button(page, "Change my name").evaluate((one) => getComputedStyle(one).outlineStyle), "solid");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Half a");
  await stage.player(page, "Bo");
  await sees(page, "Bo");
  await page.keyboard.type(" name\n");
  await sees(page, "Half a name");
  assert.ok(await button(page, "Change my name").evaluate((one) => one.matches(":focus")));
  await tabTo(page, "Start game");
  await page.keyboard.press("Space");
  await matchShows(page);
  await tabTo(page, "Menu");
  await page.keyboard.press("Enter");
  await tabTo(page, "Leave");
  await page.keyboard.press("Enter");
  await button(page, "Start a new room").waitFor();
  await assertAccessible(page);
});

test("a player who arrives in the middle of a click does not move the button away", async () => {
  const page = await stage.blank();
  // The room list comes later than the card, and moves the button.
  await sees(page, "None open right now.");
  const { x, y } = await button(page, "Make it private").boundingBox();
  await page.mouse.move(x + 20, y + 4);
  await page.mouse.down();
  await stage.player(page, "Bo");
  await until(page, () => g.room.players.length === 2);
  await page.mouse.up();
  await button(page, "Invite anyone").waitFor();
});

test("codes are taken as people type them, and a typo is pointed out", async () => {
  const page = await stage.blank({ multiplayer: { max: 2 } });
  const [home, open, linked, full] = [
    await codeOf(page),
    ...(await Promise.all(["Ann", "Bo", "Cy"].map((name) => stage.player(page, name, { code: undefined })))),
  ];
  await stage.player(page, "Di", { code: full.code });
  await typeCode(page, "ABC0EF");
  await page.getByRole("alert").filter({ hasText: /\b0\b/ }).waitFor();
  await typeCode(page, full.code);
  await page.getByRole("alert").filter({ hasText: "full" }).waitFor();
  assert.equal(await codeOf(page), home);
  assert.equal(await page.getByRole("textbox").inputValue(), full.code);

  await typeCode(page, ` ${open.code.slice(0, 3).toLowerCase()} - ${open.code.slice(3)}`);
  await sees(page, "Waiting for Ann to start.");
  await typeCode(page, page.url().replace(open.code, linked.code));
  await sees(page, "Waiting for Bo to start.");
  await typeCode(page, "zzzz");
  await page.getByText("new private room").waitFor();
  await sees(page, "ZZZZ");
  await button(page, "Invite anyone").waitFor();
});

test("teams can be switched, and seats show their names and the watchers", async () => {
  const teams = await stage.blank({ multiplayer: { teams: 2 } });
  const other = await stage.player(teams, "Bo");
  await button(teams, "Switch to team 2").click();
  await button(teams, "Switch to team 1").waitFor();
  await eventually(() => other.teams[1].length === 2);

  const seats = await stage.blank({ slot: "seats", multiplayer: { seats: 2, seatNames: ["White", "Black"] } });
  await row(seats, "Free seat").getByText("Black").waitFor();
  const second = await stage.player(seats, "Second");
  await stage.player(seats, "Third");
  await row(seats, "Second").getByText("Black").waitFor();
  await row(seats, "Third").getByText("Watching").waitFor();
  await startMatch(seats);
  second.leave();
  await seats.evaluate(() => g.gameOver());
  await row(seats, "Third").getByText("Plays next").waitFor();
  assert.equal(await row(seats, "Free seat").count(), 0);
});

test("a lost link shows as a notice there and as away elsewhere, and blocks nothing", async () => {
  const host = await stage.blank();
  const guest = await stage.blank({}, { code: await codeOf(host), initScript: CUTTABLE });
  await startMatch(host, [guest]);
  await guest.evaluate("window.cut = true; socket.close()");
  await sees(guest, "Reconnecting…");
  await guest.mouse.click(180, 320);
  await until(guest, () => presses === 1);
  await host.evaluate(() => g.gameOver());
  await sees(host, "away");
  await guest.evaluate("window.cut = false");
  await sees(guest, "Game over");
  assert.equal(await guest.getByText("Reconnecting…").count(), 0);

  // The code with which the hub says that a seat's hold has run out.
  const code = await codeOf(host);
  await guest.evaluate(() => socket.close(4004, "Away too long."));
  await button(guest, `Try ${code} again`).waitFor();
  assert.ok(guest.url().endsWith(code));
  await button(guest, `Try ${code} again`).click();
  await sees(guest, "Game over");
});

test("a removed player is told, and cannot come back", async () => {
  const host = await stage.blank();
  const code = await codeOf(host);
  const guest = await stage.blank({}, { code });
  await button(host, `Remove ${await guest.evaluate(() => g.room.me.name)}`).click();
  await button(host, "Remove").click();
  await guest.getByRole("status").filter({ hasText: "removed" }).waitFor();
  await until(host, () => g.room.players.length === 1);
  await typeCode(guest, code);
  await guest.getByRole("alert").filter({ hasText: "removed" }).waitFor();
  assert.equal(await host.evaluate(() => g.room.players.length), 1);
  await button(guest, "Start a new room").click();
  await sees(guest, "Everyone here? Press Start.");
});

test("during a match: the countdown, the menu and a question leave the game its input", async () => {
  const page = await stage.blank({ multiplayer: { countdown: 2 } });
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.evaluate(() => {
    const { shadowRoot } = document.querySelector("roomhub-ui");
    window.inertness = new Set([`card ${g.el.inert}`]);
    const note = () => inertness.add(`${shadowRoot.querySelector("[role=dialog]") ? "card" : "game"} ${g.el.inert}`);
    new MutationObserver(note).observe(shadowRoot, { childList: true, subtree: true });
  });
  const numerals = await page.evaluate(async () => {
    const seen = new Set();
    await g.room.start();
    while (g.now < g.startsAt) {
      await new Promise(requestAnimationFrame);
      seen.add(document.querySelector("roomhub-ui").shadowRoot.querySelector(".count")?.textContent);
    }
    return [...seen].join("");
  });
  assert.equal(numerals, "21");
  assert.deepEqual(await page.evaluate(() => [...inertness]), ["card true", "game false"]);
  await button(page, "Menu").click();
  await button(page, "Copy invite link").click();
  assert.equal(await page.getByRole("textbox").inputValue(), page.url());
  await button(page, "Mute").click();
  await button(page, "Unmute").waitFor();
  await button(page, "Menu").click();
  await page.keyboard.press("Space");
  await until(page, () => presses === 1);
  assert.equal(await button(page, "Leave").count(), 0);
  await button(page, "Menu").click();
  await button(page, "Copy invite link").click();
  await page.getByRole("textbox").waitFor();
  await page.mouse.click(10, 400);
  await page.getByRole("textbox").waitFor({ state: "detached" });
  await page.mouse.click(10, 400);
  await until(page, () => presses === 2);

  const typed = page.evaluate(() => g.ask({ label: "Your word", max: 5 }));
  await page.getByLabel("Your word").waitFor();
  await page.keyboard.type("a b c d\n");
  assert.equal(await typed, "a b c");
  const closed = page.evaluate(() => g.ask({ label: "Closed" }));
  await button(page, "Close").click();
  assert.equal(await closed, null);
  assert.equal(await page.evaluate(() => g.ask({ until: g.now + 0.2 })), null);
  assert.equal(await page.evaluate(() => presses), 2);
  assert.equal(await page.evaluate(() => Promise.all([g.ask({}), g.gameOver()]).then(([text]) => text)), null);
});

test("the bracket of 8 fits a phone, and that of 64 scrolls to the next match", async () => {
  for (const size of [8, 64]) {
    const page = await stage.blank({ slot: `${size}`, multiplayer: { cup: true, max: size } }, NARROW);
    for (let n = 1; n < size; n++) await stage.player(page, `Player ${n}`);
    await sees(page, `Players ${size} / ${size}`);
    await startMatch(page);
    // Measured inside the page, because the bracket shows for only a moment.
    const bracket = await page.evaluate(async () => {
      g.gameOver(g.seats[0]);
      const find = () => document.querySelector("roomhub-ui").shadowRoot.querySelector("[aria-label='Cup bracket']");
      while (!find()) await new Promise(requestAnimationFrame);
      const box = find();
      const [next, own] = [box.querySelector("[aria-current]"), box].map((one) => one.getBoundingClientRect());
      return {
        matches: box.querySelectorAll("li").length,
        scrolls: box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth,
        inView: next.top >= own.top && next.bottom <= own.bottom && own.bottom <= innerHeight,
      };
    });
    assert.deepEqual(bracket, { matches: size - 1, scrolls: size === 64, inView: true });
    if (size === 8) await matchShows(page);
  }
});

test("a cup goes on without its bracket while that cannot be loaded, and asks for it again", async () => {
  const initScript = `
    window.blocked = true;
    const { set } = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
    Object.defineProperty(HTMLScriptElement.prototype, "src", {
      set(src) { set.call(this, blocked && src.endsWith("extras.js") ? "data:" : src); },
    });`;
  const page = await stage.blank({ multiplayer: { cup: true } }, { initScript });
  for (const name of ["Bo", "Cy"]) await stage.player(page, name);
  await sees(page, "Players 3 / 8");
  await startMatch(page);
  await page.evaluate(() => g.gameOver(g.seats[0]));
  await page
    .getByRole("dialog")
    .getByText(/ wins!$/)
    .waitFor();
  const bracket = page.getByRole("group", { name: "Cup bracket" });
  assert.equal(await bracket.count(), 0);
  await page.evaluate("blocked = false");
  await matchShows(page);
  await page.evaluate(() => g.gameOver(g.seats[0]));
  await bracket.waitFor();
  await page.getByText(/^Next: |wins the cup!$/).waitFor();
});
