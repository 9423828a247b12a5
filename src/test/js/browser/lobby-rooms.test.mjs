import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { startCluster, tempFolder } from "../../../../tools/harness/hub.mjs";
import { button, codeOf, matchShows, sees, startMatch, useStage } from "../support/lobby.mjs";
import { BARE_PAGE, hide } from "../support/play.mjs";

const games = tempFolder();
mkdirSync(`${games}/bare`);
writeFileSync(`${games}/bare/index.html`, BARE_PAGE);
const stage = useStage(() => startCluster(2, { args: ["--games", games] }));

test("a page lists the open rooms of another node and joins one", async () => {
  const game = { multiplayer: { max: 2 } };
  const page = await stage.blank(game);
  const elsewhere = (name, options) => stage.player(page, name, { node: 1, code: undefined, ...options });
  const open = await elsewhere("<i>Open</i>");
  await open.start();
  await elsewhere("Second", { code: (await elsewhere("Full")).code });
  await elsewhere("Private", { code: "SECRET" });
  await elsewhere("Alone", { alone: true });
  await elsewhere("Newer", { spec: { ...open.spec, version: "2" } });

  await sees(page, "Other rooms (1 full)");
  const rows = page.getByRole("listitem").filter({ has: button(page, "Join") });
  await rows.filter({ hasText: /^<i>Open<\/i>1 \/ 2 · playing · (fast|ok|slow)/ }).waitFor();
  assert.equal(await rows.count(), 1);
  await button(page, "Join").click();
  await matchShows(page);
  assert.equal(await codeOf(page), open.code);
  assert.ok(page.url().endsWith(open.code));
});

test("making a room private, or playing alone, takes it off the list", async () => {
  const host = await stage.blank({}, { node: 1 });
  const asker = await stage.blank();
  const listed = async (count) => {
    const others = () =>
      asker.evaluate(() =>
        tickcli.rooms().then(
          (rows) => rows.filter((row) => !row.you).length,
          () => -1,
        ),
      );
    for (let tries = 0; (await others()) !== count; tries++) {
      assert.ok(tries < 20, `the list never had ${count} other rooms`);
      await asker.waitForTimeout(1000);
    }
  };
  await listed(1);
  await button(host, "Make it private").click();
  await sees(host, "Private room");
  await listed(0);
  await button(host, "Invite anyone").click();
  await listed(1);
  await button(host, "Play alone").click();
  await matchShows(host);
  await listed(0);
  await assert.rejects(stage.player(host, "Gatecrasher"));
});

test("the list is asked for when the lobby opens and every 5 s, but not while hidden or playing", async () => {
  const holdPolls = () => {
    const { setInterval, clearInterval } = window;
    window.polls = new Map();
    window.setInterval = (run, ms) => {
      const id = setInterval(ms === 5000 ? () => {} : run, ms);
      if (ms === 5000) polls.set(id, run);
      return id;
    };
    window.clearInterval = (id) => {
      polls.delete(id);
      clearInterval(id);
    };
  };
  const page = await stage.blank({}, { initScript: `(${holdPolls})()` });
  await sees(page, "None open right now.");
  await page.evaluate(() => {
    window.asked = 0;
    tickcli.rooms = async () => void asked++;
  });
  const askedFiveSecondsOn = () =>
    page.evaluate(() => {
      for (const run of polls.values()) run();
      return asked;
    });
  assert.equal(await askedFiveSecondsOn(), 1);
  await hide(page);
  assert.equal(await askedFiveSecondsOn(), 1);
  await hide(page, false);
  assert.equal(await page.evaluate(() => asked), 2);
  assert.equal(await askedFiveSecondsOn(), 3);
  await startMatch(page);
  assert.equal(await askedFiveSecondsOn(), 3);
});
