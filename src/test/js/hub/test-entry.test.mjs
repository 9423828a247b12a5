// Plays one script on a hub with a referee and in "roomhub/test", and compares the two after each of its lines.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { tsImport } from "tsx/esm/api";
import { WebSocket } from "ws";
import { becomes, tickcli } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { openPage, refereeOf } from "../../../../tools/harness/screenless-page.mjs";
import { killReferee } from "../support/refereed.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const { play } = await tsImport("../../../main/ts/package/test.ts", import.meta.url);

/** Everyone walks six steps, and then only the script changes anything. */
function makeGame({ namespace, ...lineUp }) {
  let counted = 0;
  let walked = 0;
  const note = (g, ...line) => g.shared.set({ log: [...(g.shared.log ?? []), line.join(" ")] });
  return {
    namespace,
    boards: { points: { keep: "sum" } },
    multiplayer: {
      ...lineUp,
      player: { x: [0, 50] },
      input: { x: [0, 2] },
      choices: { hat: { options: ["cap", "top", "fez"] }, age: { range: [3, 6] }, tall: { default: true } },
    },
    onHost: (g) => note(g, "onHost", g.match),
    setup() {
      walked = 0;
    },
    update: (g) => g.input({ x: walked++ < 6 ? 9 : 0 }),
    bot: (b) => b.input({ x: +(b.me.x < 6) }),
    move: (_g, { x, input }) => ({ x: x + input.x }),
    onJoin: (g, p) => note(g, "onJoin", p.id, p.team, p.seat, g.user(p.id)?.id),
    onLeave: (g, p) => note(g, "onLeave", p.id, p.team, p.seat, p.x),
    onLobbyAction: (g, from, name) => name === "chat" && note(g, "chat", from),
    onAction(g, from, name, data) {
      note(g, name, from, ++counted);
      g.secrets.set({ [from]: { counted } });
      g.earn(from, { coins: counted });
      g.score("points", from, counted);
      g.spawn("flag", { x: counted });
      g.setPlayer(from, { x: g.player(from).x + 20 });
      if (name === "end") g.gameOver(g.seats[data] ?? { text: "A draw" });
      return name !== "refuse";
    },
  };
}

const SCRIPTS = {
  teams: [
    { teams: 2, bots: 4, max: 6 },
    `join Ann; act Ann chat; act Ann play; join Bo; choose Bo fez; start; act Ann play; act Bo refuse; act Bo play;
    move; act Bo play; act Bo play; join Cy; leave Ann; join Di; join Ed; join Flo; act Flo end; act Cy chat; leave Cy;
    leave Ed; start; join Ann; act Ann play`,
  ],
  seats: [
    { teams: 2, seats: 4, min: 2, bots: 3 },
    `join Ann; join Bo; start; join Cy; join Di; join Ed; act Ed play; act Ann end 1; start; act Ann play; leave Bo;
    act Di end 0; join Flo; start; leave Cy; leave Di; leave Ed; act Flo end 2; start`,
  ],
  cup: [
    { cup: true, bots: 3 },
    `join Ann; join Bo; join Cy; join Di; join Ed; start; act Cy play; act Ann end; leave Di; act Ann end 0;
    leave Ed; leave Ann; join Flo; leave Cy; act Bo end 0`,
  ],
};

const referees = Object.entries(SCRIPTS).map(([namespace, [lineUp]]) => [
  `${namespace}/referee.js`,
  refereeOf(makeGame, { namespace, ...lineUp }),
]);
const games = gamesFolder(Object.fromEntries(referees));

let hub;
before(async () => {
  hub = await startHub({ args: ["--games", games, "--auth-key", keyFile()] });
});
after(() => hub.stop());

/** What one player has, without what is left to chance: people's ids, bots' names, things' ids and the time. */
function outcome(ids, { shared, secrets, players, things }, profile, { match, phase, result, cup }) {
  let text = JSON.stringify({
    shared,
    secrets,
    players: players.map(({ name, input: _input, ...player }) => ({ ...player, name: ids.has(name) && name })),
    things: things.map(({ kind, owner, x }) => ({ kind, owner, x })),
    profile,
    room: { match, phase, result, cup: cup && { ...cup, nextAt: cup.nextAt > 0, names: Object.keys(cup.names) } },
  });
  for (const [name, id] of ids) text = text.replaceAll(id, name);
  return JSON.parse(text);
}

describe("a hub and roomhub/test agree", { concurrency: true }, () => {
  for (const [namespace, [lineUp, script]] of Object.entries(SCRIPTS)) {
    test(`on a game with ${namespace}`, async (t) => {
      const game = play(join(games, namespace, "referee.js"));
      const [players, rooms, testIds, hubIds] = [new Map(), new Map(), new Map(), new Map()];
      const leader = () => rooms.values().next().value;
      const doorOf = (name) => ({ hub: hub.url, token: jwt({ sub: name, name }) });
      const lines = {
        async join(name) {
          players.set(name, game.join(name, { user: { id: name } }));
          const options = makeGame({ namespace, ...lineUp });
          const { room, errors } = await openPage(options, { door: doorOf(name), code: leader()?.code });
          t.after(() => [room.leave(), assert.deepEqual(errors, [])]);
          rooms.set(name, room);
          testIds.set(name, players.get(name).id);
          hubIds.set(name, room.me.id);
        },
        leave(name) {
          for (const table of [players, rooms]) {
            table.get(name).leave();
            table.delete(name);
          }
        },
        async act(name, action, seat) {
          assert.deepEqual(players.get(name).act(action, seat), await rooms.get(name).act(action, seat));
        },
        choose: (name, hat) => Promise.all([players, rooms].map((table) => table.get(name).choose({ hat }))),
        start: () => Promise.all([game.start(), leader().start()]),
        move: () => Promise.all([game.moveRules(), killReferee(hub, namespace)]),
      };

      for (const [verb, ...words] of script.split(/;\s+/).map((line) => line.split(" "))) {
        await lines[verb](...words);
        // A cup's pause is not compared, since a busy machine could miss it.
        game.stepUntil(() => !game.cup?.nextAt);
        game.step(0.25);
        const tested = [...players.values()].map((player) => outcome(testIds, player.sees, player.profile, game));
        const real = () => [...rooms.values()].map((room) => outcome(hubIds, room, room.profile(room.me.id), room));
        await becomes(real, tested).catch((error) => assert.fail(`After ${verb} ${words}: ${error.message}`));
      }
      const { rows } = await tickcli.create({ ...doorOf("Ann"), WebSocket }).board("points", { spec: { namespace } });
      assert.ok(rows.length > 1);
      assert.deepEqual(
        game.board("points"),
        rows.map(({ name, value }) => ({ name, value })),
      );
    });
  }
});
