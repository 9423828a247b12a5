import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, pressBoard, pressKeys, sees, startMatch, useStage } from "../support/lobby.mjs";
import { frames, until } from "../support/play.mjs";
import { assertRefereed, killReferee } from "../support/refereed.mjs";

const stage = useStage();
const me = (page) => page.evaluate(() => ({ ...tickcli.room.me }));

/** The two pages drop discs in turn, whichever of them has the first seat. Resolves to that one's name. */
async function play(pages, columns, played = 0) {
  const seated = (await me(pages[0])).seat === 0 ? pages : pages.toReversed();
  for (const column of columns) {
    const page = seated[played % 2];
    await until(page, (count) => tickcli.room.shared.moves?.length === count, played++);
    await pressBoard(page, (column + 0.75) / 7.5, 0.6);
    await until(page, (count) => tickcli.room.shared.moves.length === count, played);
  }
  return (await me(seated[0])).name;
}

/** Both are in one public room of that game, under the same leader. */
async function arrive(title, leader, other) {
  for (const page of [leader, other]) await page.getByRole("heading", { name: title, exact: true }).waitFor();
  await sees(leader, "Everyone here? Press Start.");
  assert.equal(other.url(), leader.url());
  await until(leader, () => tickcli.room.players.filter(({ id }) => !tickcli.room.isBot(id)).length === 2);
  assert.equal(await leader.evaluate(() => tickcli.room.isPrivate), false);
}

test("two play to a diagonal through a reload and the loss of the referee's process, while a third only watches", async () => {
  const ann = await stage.example("four");
  const bo = await stage.visit(ann.url(), { screen: "phone" });
  const watcher = await stage.player(ann, "Cy");
  await startMatch(ann, [bo]);
  await play([ann, bo], [0, 1, 1, 2, 2, 3]);
  assert.equal((await watcher.act("drop", 6)).ok, false);
  assert.equal((await bo.evaluate(() => tickcli.room.act("drop", 6))).ok, false);
  await bo.reload();
  await until(bo, () => tickcli.room.loop.isReady(tickcli.room.me.id));
  await killReferee(stage.hub(), "four");
  const winner = await play([ann, bo], [2, 3, 3, 6, 3], 6);
  await sees(bo, `${winner} wins!`);
  assert.equal(watcher.shared.line.length, 4);
  await assertAccessible(bo);
  await assertRefereed(stage.hub(), ann, bo);
});

test("the leader's link takes everyone to a cup, whose champion is shown with the bracket", async () => {
  const ann = await stage.example("four", { screen: "phone" });
  const bo = await stage.visit(ann.url());
  assert.equal(await bo.getByRole("link", { name: "Play a cup" }).count(), 0);
  await ann.getByRole("link", { name: "Play a cup" }).click();
  await arrive("Four in a Row Cup", ann, bo);
  assert.equal(await ann.evaluate(() => tickcli.room.players.length), 4);
  const [cy, di] = [await stage.player(ann, "Cy"), await stage.player(ann, "Di")];
  await startMatch(ann, [bo]);
  // With more people than a cup needs, no bot stands in for those who go, and the first match decides it.
  const spare = [await stage.player(ann, "Ed"), await stage.player(ann, "Flo")];
  for (const room of [cy, di]) room.leave();
  await until(ann, () => tickcli.room.players.length === 4);
  const champion = await play([ann, bo], [0, 1, 0, 1, 0, 1, 0]);
  await sees(ann, `${champion} wins the cup!`);
  await ann.getByRole("group", { name: "Cup bracket" }).getByText(champion).first().waitFor();
  await assertAccessible(ann);
  await assertRefereed(stage.hub(), ann, bo);
  for (const room of spare) room.leave();
  await ann.getByRole("link", { name: "Back to single games" }).click();
  await arrive("Four in a Row", ann, bo);
});

test("a disc is aimed and dropped from the keyboard", async () => {
  const ann = await stage.example("four");
  await stage.player(ann, "Bo");
  await startMatch(ann);
  await frames(ann, 4);
  const { aim } = await me(ann);
  await pressKeys(ann, "ArrowLeft", "ArrowLeft", "ArrowRight", "Space");
  await until(ann, () => tickcli.room.shared.moves.length);
  assert.equal(await ann.evaluate(() => tickcli.room.shared.moves[0]), (aim + 6) % 7);
});
