// Settings, choices, keys, late joins and actions between matches, through real sockets.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { refereesOf } from "../support/action.mjs";
import { pageOf } from "../support/bots.mjs";
import { fakeStorage, gameOn, loadInRealm } from "../support/clients.mjs";

const settings = {
  rounds: { label: "Rounds", range: [1, 10], default: 3 },
  map: { options: ["ice", "lava"] },
  fog: { default: true },
};
const choices = { hat: { label: "Hat", options: ["🎩", "👑"] }, size: { range: [1, 3] } };

function chat({ namespace, inLobby = true }) {
  const say = (where) => (g, from, name, text) => {
    g.shared.set({ said: [...(g.shared.said ?? []), [where, from, text]] });
    return name === "end" ? g.gameOver() : name === "say";
  };
  return {
    namespace,
    multiplayer: { seats: 1 },
    onAction: say("match"),
    ...(inLobby && { onLobbyAction: say("lobby") }),
  };
}

let hub;
before(async () => {
  hub = await startHub({ args: ["--games", gamesFolder(refereesOf([chat, { namespace: "refereed" }]))] });
});
after(() => hub.kill());

describe("settings and choices", { concurrency: true }, () => {
  for (const local of [false, true]) {
    test(`start at their defaults, change in part, and outlive starts${local ? ", with no hub" : ""}`, async (t) => {
      const room = await gameOn(t, hub, { settings, choices }).client().join({ local });
      assert.deepEqual(
        [room.settings, room.me.choices],
        [
          { rounds: 3, map: "ice", fog: true },
          { hat: "🎩", size: 1 },
        ],
      );
      const changes = [room.setSettings({ map: "lava" }), room.setSettings({ rounds: 10 }), room.choose({ hat: "👑" })];
      assert.deepEqual(await Promise.all(changes), [{ ok: true }, { ok: true }, { ok: true }]);
      await room.start();
      assert.match((await room.setSettings({ fog: false })).reason, /between matches/);
      assert.deepEqual(await room.choose({ size: 3 }), { ok: true });
      assert.deepEqual(
        [room.settings, room.me.choices],
        [
          { rounds: 10, map: "lava", fog: true },
          { hat: "👑", size: 3 },
        ],
      );
      assert.ok(Object.isFrozen(room.settings) && Object.isFrozen(room.me.choices));
    });
  }

  test("reach the others, whose labels may differ, and only the leader sets the room's", async (t) => {
    const game = gameOn(t, hub, { settings, choices });
    const leader = await game.join();
    const spec = {
      ...game.spec,
      settings: { ...settings, map: { label: "Karte", options: ["ice", "lava"], default: "ice" } },
    };
    const guest = await game.client({ spec }).join({ code: leader.code });
    assert.match((await guest.setSettings({ rounds: 1 })).reason, /leader/);
    await Promise.all([leader.setSettings({ rounds: 5 }), guest.choose({ hat: "👑" })]);
    await becomes(() => [guest.settings.rounds, leader.players.map((p) => p.choices.hat)], [5, ["🎩", "👑"]]);
  });

  test("a value that was not declared is refused by name, and changes nothing", async (t) => {
    const room = await gameOn(t, hub, { settings, choices }).join();
    for (const patch of [
      { rounds: 11 },
      { rounds: 2.5 },
      { rounds: "3" },
      { map: "moon" },
      { fog: 1 },
      { toString: 1 },
    ]) {
      const { reason } = await room.setSettings({ fog: false, ...patch });
      assert.match(reason, new RegExp(`^${Object.keys(patch)}: .* multiplayer.settings`));
    }
    assert.match((await room.choose({ hat: "🧢" })).reason, /multiplayer.choices/);
    assert.equal(room.settings.fog, true);
  });

  test("a wrong declaration is named", () => {
    const wrong = [
      {},
      { range: [3, 1] },
      { range: [0, 1.5] },
      { options: [] },
      { options: "ab" },
      { options: [1], default: 2 },
    ];
    for (const entry of wrong) {
      assert.throws(
        () => tickcli.create({ spec: { namespace: "a", settings: { x: entry } } }),
        /multiplayer\.settings\.x must be/,
      );
    }
    assert.throws(() => tickcli.create({ spec: { namespace: "a", choices: { x: { option: [1] } } } }), /"options"/);
    assert.throws(
      () => tickcli.create({ spec: { namespace: "a", choices, player: { choices: Number } } }),
      /player.choices/,
    );
    tickcli.create({ spec: { namespace: "a", player: { choices: Number, settings: Number, bot: Number } } });
  });

  test("a browser remembers choices, as far as the game still has them", async (t) => {
    const game = gameOn(t, hub, { choices });
    const localStorage = fakeStorage();
    const visit = (spec, local) => game.adopt(loadInRealm({ localStorage }), { spec }).join({ local });
    await (await visit(game.spec)).choose({ hat: "👑", size: 3 });
    const later = { ...game.spec, choices: { ...choices, size: { range: [1, 2] } } };
    for (const local of [false, true])
      assert.deepEqual({ ...(await visit(later, local)).me.choices }, { hat: "👑", size: 1 });
  });
});

test("with lateJoin false a newcomer is turned away while a match runs, and a held seat is not", async (t) => {
  const game = gameOn(t, hub, { lateJoin: false });
  const host = await game.join();
  const [guest, proxy] = await game.joinThrough(host);
  await startMatch(host, guest);
  await assert.rejects(game.join(host), { code: "full" });
  proxy.cut();
  await new Promise((resumed) => guest.on("resume", resumed));
  host.gameOver();
  await until(() => guest.result);
  assert.equal((await game.join(host)).players.length, 3);
});

test("all who give one key meet in one private room of their game", async (t) => {
  const game = gameOn(t, hub);
  const key = `channel/🎲 ${"x".repeat(246)}`;
  const client = game.client();
  const rooms = await Promise.all([client, game.client(), game.client()].map((each) => each.join({ key })));
  const [room] = rooms;
  await until(() => room.players.length === 3);
  assert.deepEqual([room.isPrivate, room.madeFromCode], [true, false]);
  assert.equal(await client.join({ key }), room);
  assert.notEqual((await game.client().join({ key: "other" })).code, room.code);
  assert.notEqual((await gameOn(t, hub).client().join({ key })).code, room.code);
  assert.equal((await game.join(room)).players.length, 4);
  await assert.rejects(game.client().join({ key: `${key}x` }), /256/);
  await assert.rejects(game.client().join({ key, code: room.code }), /"code" cannot go with "key"/);
});

describe("actions between matches", { concurrency: true }, () => {
  for (const namespace of ["hosted", "refereed", "local"]) {
    test(`${namespace}: they go to onLobbyAction, a watcher's too, and those of a match never do`, async (t) => {
      const local = namespace === "local";
      const player = await pageOf(t, local ? null : hub, chat({ namespace }));
      const { g, room, effects } = local
        ? player
        : await pageOf(t, hub, chat({ namespace }), { code: player.room.code });
      assert.deepEqual([await g.act("say", 1), await g.act("shout", 2)], [{ ok: true }, { ok: false }]);
      assert.deepEqual(room.shared.said, [["lobby", g.me.id, 1]]);
      player.g.fx("wave", 1);
      await until(() => effects.length);

      await startMatch(player.room, room);
      const [end, late] = await Promise.all([player.g.act("end", 3), player.g.act("say", 4)]);
      assert.deepEqual([end.ok, late.ok], [true, false]);
      await until(() => room.result && player.room.result);
      assert.deepEqual(await g.act("say", 5), { ok: true });
      assert.deepEqual(room.shared.said, [
        ["match", player.g.me.id, 3],
        ["lobby", g.me.id, 5],
      ]);
    });
  }

  for (const namespace of ["hosted", "refereed"]) {
    test(`${namespace}: nor do those that were on their way at the result`, async (t) => {
      const { g, room } = await pageOf(t, hub, chat({ namespace }));
      await room.start();
      // More than the hub hands over at once, so some are still with it when the match ends.
      const sent = [g.act("end"), ...Array.from({ length: 900 }, () => g.act("say"))];
      assert.equal((await Promise.all(sent)).filter(({ ok }) => ok).length, 1);
    });
  }

  test("without it they are refused with a reason", async (t) => {
    const { g, room } = await pageOf(t, hub, chat({ namespace: "quiet", inLobby: false }));
    assert.match((await g.act("say")).reason, /No match/);
    assert.match((await room.act("say")).reason, /not running/);
  });
});
