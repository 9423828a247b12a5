import assert from "node:assert/strict";
import { test } from "node:test";
import { button, moveHost, pressBoard, pressKeys, sees, startMatch, useStage } from "../support/lobby.mjs";
import { until } from "../support/play.mjs";

const stage = useStage();
const mine = (page) => page.evaluate(() => ({ ...tickcli.room.shared, gas: tickcli.room.secrets.gas }));
const pressTile = (page, i) => pressBoard(page, (32 + (i % 9) * 42) / 400, (87 + Math.floor(i / 9) * 42) / 510);
const reaches = (page, level) => until(page, (wanted) => tickcli.room.shared.level === wanted, level);

/** Digs on the host, which knows where the gas is: around it to every gem, or into it until no life is left. */
function tunnel(host, intoGas) {
  return host.evaluate(async (intoGas) => {
    const { room } = tickcli;
    const distance = (a, b) => Math.max(Math.abs((a % 9) - (b % 9)), Math.abs(Math.floor(a / 9) - Math.floor(b / 9)));
    while (room.shared.lives && !room.shared.nextAt) {
      const { dug, gems } = room.shared;
      const { gas } = room.secrets;
      const [goals, avoided] = intoGas ? [gas, gems] : [gems, gas];
      const left = goals.filter((i) => !(i in dug));
      if (!left.length) return;
      const cost = (i) => (avoided.includes(i) ? 100 : 0) + Math.min(...left.map((goal) => distance(i, goal)));
      const edge = [...Array(81).keys()].filter(
        (i) => !(i in dug) && Object.keys(dug).some((j) => distance(i, j) === 1),
      );
      await room.act("dig", edge.sort((a, b) => cost(a) - cost(b))[0]);
    }
  }, intoGas);
}

test("two dig together through a host move, and the one who started continues on a later visit", async () => {
  const ann = await stage.example("dig");
  const bo = await stage.visit(ann.url(), { screen: "phone" });
  await startMatch(ann, [bo]);
  await reaches(bo, 1);
  assert.equal((await mine(bo)).gas, undefined);
  const { gas, dug } = await mine(ann);
  const touches = (i, j) => Math.abs((i % 9) - (j % 9)) < 2 && Math.abs(Math.floor(i / 9) - Math.floor(j / 9)) < 2;
  const pocket = gas.find((i) => Object.keys(dug).some((j) => touches(i, j)));
  await pressBoard(ann, 0.75, 0.93);
  await pressTile(ann, pocket);
  await until(bo, (i) => tickcli.room.shared.flags[i], pocket);
  assert.equal((await bo.evaluate((i) => tickcli.room.act("dig", i), pocket)).ok, false);
  await pressTile(ann, pocket);
  await until(bo, (i) => !tickcli.room.shared.flags[i], pocket);
  await pressTile(bo, pocket);
  await until(ann, () => tickcli.room.shared.lives === 2);

  await moveHost(ann, bo);
  await tunnel(bo, false);
  await reaches(ann, 2);
  await button(ann, "Menu").click();
  await button(ann, "Leave").click();
  await tunnel(bo, true);
  await sees(bo, "The gas got you on level 2.");
  await bo.close();

  await ann.goto(ann.url().split("?")[0]);
  await button(ann, "Continue").waitFor();
  await button(ann, "Start game").click();
  await sees(ann, "Start afresh? This replaces your saved game.");
  await button(ann, "Cancel").click();
  await button(ann, "Play alone").click();
  await button(ann, "Start afresh").waitFor();
  await startMatch(ann, [], "Continue");
  await reaches(ann, 2);
  // The save is what the gallery promises: a level's start, and no secret.
  assert.deepEqual(await ann.evaluate(() => Object.keys(tickcli.room.saved)), ["level", "lives"]);
  assert.match(await (await fetch(stage.hub().url)).text(), /Five levels, saved after each\./);

  await ann.evaluate(() => tickcli.room.save({ level: 5, lives: 20 }).then(() => tickcli.room.gameOver()));
  await startMatch(ann, [], "Continue");
  await reaches(ann, 5);
  await tunnel(ann, false);
  await sees(ann, "You dug up every gem!");
  await startMatch(ann, [], "Play again");
  await reaches(ann, 1);
});

test("tiles are flagged and dug from the keyboard", async () => {
  const page = await stage.example("dig");
  await startMatch(page);
  await page.evaluate(() => {
    tickcli.room.secrets.set({ gas: [14] });
    tickcli.room.shared.set({ dug: tickcli.replace({ 4: 1 }) });
  });
  await pressKeys(page, "ArrowDown", "ArrowRight", "KeyF", "ArrowLeft", "Space");
  await until(page, () => tickcli.room.shared.dug[13] === 1 && tickcli.room.shared.flags[14]);
});
