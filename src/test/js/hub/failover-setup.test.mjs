import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { refereesOf } from "../support/action.mjs";
import { botsIn, pageOf, robots, seesBotsWalk } from "../support/bots.mjs";

const multiplayer = {
  bots: 4,
  teams: 2,
  settings: { map: { options: ["ice", "lava"] } },
  choices: { hat: { options: ["cap", "crown", "fez"] } },
};
const GAMES = [
  { namespace: "hosted", multiplayer },
  { namespace: "refereed", multiplayer },
  { namespace: "refereed-move", multiplayer, moves: true },
];

let fleet;
before(async () => {
  const games = gamesFolder(refereesOf(...GAMES.slice(1).map((each) => [robots, each])));
  fleet = await startFleet((await loopbackNodes()).map(({ args }) => ({ args: [...args, "--games", games] })));
});
after(() => fleet.close());

const setUpOf = ({ settings, players }) => [
  settings,
  players.map(({ id, name, color, team, away, choices }) => ({ id, name, color, team, away, choices })),
];

test("settings, choices and bots outlive kill -9 of the room's node", async (t) => {
  await fleet.whole();
  const [owner, other] = fleet.nodes;
  // Rooms are made where their first page comes in.
  const door = {
    get port() {
      return (owner.ready ? owner : other).hub.port;
    },
  };
  const matches = await Promise.all(
    GAMES.map(async (settings) => {
      const leader = await pageOf(t, door, robots(settings));
      const guest = await pageOf(t, other.hub, robots(settings), { code: leader.room.code });
      await Promise.all([leader.room.setSettings({ map: "lava" }), guest.room.choose({ hat: "fez" })]);
      await startMatch(leader.room, guest.room);
      await seesBotsWalk(guest);
      const resumed = Promise.all([leader, guest].map(({ room }) => new Promise((done) => room.on("resume", done))));
      return { settings, guest, resumed, before: setUpOf(guest.room) };
    }),
  );
  await owner.kill();

  for (const { settings, guest, resumed, before } of matches) {
    await resumed;
    await becomes(() => setUpOf(guest.room), before);
    assert.deepEqual([guest.room.settings.map, guest.room.me.choices.hat], ["lava", "fez"]);
    await seesBotsWalk(guest);
    const newcomer = await pageOf(t, other.hub, robots(settings), { code: guest.room.code });
    await until(() => botsIn(guest.room).length === 1);
    assert.deepEqual([newcomer.room.settings.map, newcomer.room.players.length, guest.errors], ["lava", 4, []]);
  }
});
