// The examples' bots, with people coming and going round them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { button, pressBoard, sees } from "../support/lobby.mjs";
import { bystanders, leave, start, until, usePages } from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";

const site = usePages(startHub);
const urlOf = (name) => `${site.hub.url}/games/${name}/`;

const movesOn = (page) => page.evaluate(() => tickcli.room.shared.moves);
const seatedBot = (page) => until(page, () => tickcli.room.seats.find(tickcli.room.isBot));

/** Waits for the page's turn in Four in a Row, and taps the leftmost open column. False if the match is over instead. */
async function takeTurn(page) {
  const { moves, isOver } = await until(page, () => {
    const { phase, shared, me } = tickcli.room;
    const isOver = phase === "over";
    return (isOver || (!shared.line && shared.moves.length % 2 === me.seat)) && { moves: shared.moves, isOver };
  });
  if (isOver) return false;
  const column = [0, 1, 2, 3, 4, 5, 6].find((col) => moves.filter((played) => played === col).length < 6);
  await pressBoard(page, (column + 0.75) / 7.5, 0.6);
  return until(page, (count) => tickcli.room.shared.moves.length > count, moves.length);
}

test("someone alone gets from the gallery to a quick match of Four in a Row in two taps, and plays it to its end against a bot", async () => {
  const page = await site.open(site.hub.url, { screen: "phone" });
  await page
    .getByRole("link", { name: /Four in a Row/ })
    .first()
    .tap();
  await button(page, "Play now").tap();
  await until(page, () => tickcli.room.quick && tickcli.room.started && tickcli.room.loop.isReady(tickcli.room.me.id));
  await seatedBot(page);

  while (await takeTurn(page));

  const { name, moves } = await page.evaluate(() => {
    const { result, players, shared } = tickcli.room;
    return { name: players.find(({ id }) => id === result.winner)?.name, moves: shared.moves };
  });
  assert.ok(moves.length >= 7);
  await sees(page, name ? `${name} wins!` : "A draw");
  await assertRefereed(site.hub, page);
});

test("a newcomer takes the bot's seat at a board in play, and a new bot takes a leaver's", async () => {
  const ann = await site.enter(urlOf("four"), { screen: "phone" });
  await start(ann);
  const first = await seatedBot(ann);
  await takeTurn(ann);
  await until(ann, () => tickcli.room.shared.moves.length === 2);
  const board = await movesOn(ann);

  const bob = await site.enter(ann.url(), { screen: "phone" });
  await until(bob, () => tickcli.room.loop.isReady(tickcli.room.me.id));
  assert.deepEqual(await bob.evaluate(() => tickcli.room.players.map(({ id, seat }) => [id, seat])), [
    [ann.id, 0],
    [bob.id, 1],
  ]);
  assert.deepEqual(await movesOn(bob), board);
  await takeTurn(ann);
  await takeTurn(bob);

  await leave(ann);
  assert.notEqual(await seatedBot(bob), first);
  // Sooner than the clock would have moved for it.
  await until(bob, () => tickcli.room.shared.moves.length === 5, null, 15_000);
  assert.deepEqual((await movesOn(bob)).slice(0, 2), board);
  await assertRefereed(site.hub, bob);
});

test("Tag has an it again when a newcomer has replaced the bot who was, and the other scores stand", async (t) => {
  const page = await site.enter(urlOf("tag"));
  await start(page);
  const [goes, stays] = await page.evaluate(() => {
    const { players, shared } = tickcli.room;
    const [, goes, stays] = players.map(({ id }) => id);
    // Nobody reaches this star, or is caught.
    shared.set({ it: goes, safeUntil: 1e9, star: { x: -99, y: -99 }, stars: { [stays]: 5 } });
    return [goes, stays];
  });
  const [newcomer] = await bystanders(t, site.hub, page, 1);
  await until(page, () => tickcli.room.players.some(({ id }) => id === tickcli.room.shared.it));
  const stars = await page.evaluate(() =>
    tickcli.room.players.map(({ id }) => [id, tickcli.room.shared.stars[id] ?? 0]),
  );
  const { [goes]: gone, [stays]: kept, [newcomer.me.id]: fresh } = Object.fromEntries(stars);
  assert.deepEqual([stars.length, gone, kept, fresh], [4, undefined, 5, 0]);
});
