import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { WebSocket } from "ws";
import { becomes, countActions, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { countingMatch, enter, everybodyLeaves, newSpec } from "../../../../tools/harness/counting.mjs";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { exampleGame, openPage } from "../../../../tools/harness/screenless-page.mjs";
import { statusAt } from "../support/admin.mjs";
import { botsIn } from "../support/bots.mjs";
import { continuedSave, gameOn, record } from "../support/clients.mjs";
import { labFiles, labOn, onReferee } from "../support/lab.mjs";
import { loadRelease, noRelease, releasedDoc } from "../support/release.mjs";

const OK = { ok: true };
const KICKED = 4005;

const copy = (value) => JSON.parse(JSON.stringify(value));
const thingIds = (room) => room.things.map((thing) => thing.id).sort();
const allSee = (rooms, read, expected) =>
  becomes(
    () => rooms.map(read),
    rooms.map(() => expected),
  );

/** All that a page knows of its room, but for the time. */
function viewOf(room) {
  const { code, match, phase, teams, shared, players, isPrivate, closed } = room;
  const things = Object.fromEntries(room.things.map(({ id, kind, owner, x, y }) => [id, { kind, owner, x, y }]));
  return copy({ code, match, phase, teams, shared, players, isPrivate, closed, things, secret: room.me.secret });
}

/** Hides the other pages until `room` hosts. */
async function giveDutyTo(room, rooms) {
  const others = rooms.filter((other) => other !== room);
  for (const other of others) other.setVisible(false);
  await allSee(rooms, (each) => each.hostId, room.me.id);
  for (const other of others) other.setVisible(true);
}

/** All of `rooms` go for the same thing, and exactly one gets it. */
async function raceFor(id, rooms) {
  await allSee(rooms, (room) => thingIds(room).includes(id), true);
  const verdicts = await Promise.all(rooms.map((room) => room.remove(id)));
  assert.equal(verdicts.filter((verdict) => verdict.ok).length, 1);
  await allSee(rooms, (room) => thingIds(room).includes(id), false);
}

/** The host grows, shifts and shortens a list, which the release can only send and take whole. */
async function changeAList(host, rooms) {
  for (const list of [
    [1, 2, 3, [4, 5]],
    [1, 2, 3, [4, 5, 6], 7],
    [2, 3, [4, 5, 6], 7, 8],
    [2, [4, 5, 6], 7, 8],
  ]) {
    host.shared.set({ list });
    host.secrets.set(Object.fromEntries(rooms.map((room) => [room.me.id, { list }])));
    await allSee(rooms, (room) => copy([room.shared.list ?? null, room.me.secret?.list ?? null]), [list, list]);
  }
}

describe("upgrading from the release", { skip: noRelease }, () => {
  let release;
  before(async () => {
    release = await loadRelease();
    assert.notEqual(release.tickcli, tickcli);
  });

  test("the released docs' Node bot, on the released room.js, plays Tag among its bots and leaves with the last person", async (t) => {
    const hub = await startHub();
    t.after(() => hub.kill());
    const { room, errors } = await openPage({ ...exampleGame("tag"), update() {} }, { door: { hub: hub.url } });
    t.after(() => room.leave());
    const [, code] = /^import \{ WebSocket \} from "ws";$(.*?)^```/ms.exec(await releasedDoc("publishing.md"));
    const run = new Function("tickcli", "WebSocket", "process", `return (async () => { ${code}; return room; })()`);
    const guest = await run(release.tickcli, WebSocket, { argv: ["", "", `${hub.url}/games/tag/?room=${room.code}`] });
    t.after(() => guest.leave());

    await startMatch(room, guest);
    const bots = botsIn(room).map(({ id }) => id);
    assert.equal(bots.length, 2);
    const seen = new Map([...bots, guest.me.id].map((id) => [id, new Set()]));
    await until(() => {
      for (const { id, x } of [...guest.players.filter(({ id }) => bots.includes(id)), room.players.at(-1)])
        seen.get(id).add(x);
      return [...seen.values()].every((places) => places.size > 10);
    });
    assert.deepEqual(errors, []);
    room.leave();
    await until(() => guest.closed);
  });

  test("a lone hub's matches go on under the current one, on pages that are still the release's", async (t) => {
    const [port] = await freePorts(1);
    let hub = await startHub({ port, jar: release.jar });
    t.after(() => hub.kill());
    const oldPage = (game) => game.adopt(release.tickcli.create());

    const campaign = gameOn(t, hub);
    const veteran = oldPage(campaign);
    const lastNight = await veteran.join();
    await lastNight.start();
    assert.deepEqual(await lastNight.save({ level: 40 }), OK);
    lastNight.leave();

    const game = gameOn(t, hub, { teams: 2 });
    const ann = await oldPage(game).join({ name: "Ann" });
    const { code } = ann;
    const bo = await oldPage(game).join({ code, name: "Bo" });
    const cy = await oldPage(game).join({ code, name: "Cy" });
    const rooms = [ann, bo, cy];
    const pest = oldPage(game);
    const pestsRoom = await pest.join({ code });
    await allSee(rooms, (room) => room.players.length, 4);
    ann.kick(pestsRoom.me.id);
    await until(() => pestsRoom.closed?.code === KICKED);
    countActions(...rooms);
    await startMatch(...rooms);
    ann.setPrivate(true);
    ann.shared.set({ board: [[1, null], { deep: "é" }] });
    ann.secrets.set(Object.fromEntries(rooms.map((room) => [room.me.id, { card: room.me.name }])));
    ann.notes.set({ deck: [3, 1, 2] });
    bo.me.set({ x: 12, y: 34 });
    const [coin, gem, taken] = ["coin", "gem", "key"].map((kind, x) => bo.spawn(kind, { x, y: 5 }));
    await raceFor(taken, rooms);
    for (const room of rooms) assert.deepEqual(await room.act("count"), OK);
    assert.deepEqual(await ann.save({ level: 2 }), OK);
    await allSee(rooms, (room) => [room.shared.count, room.players[1].x, room.isPrivate], [3, 12, true]);
    await allSee(rooms, thingIds, [coin, gem].sort());

    const world = gameOn(t, hub, { dropIn: true });
    const drifters = [await oldPage(world).join(), await oldPage(world).join()];
    drifters[0].shared.set({ weather: "rain" });
    const rock = drifters[1].spawn("rock", { x: 1, y: 2 });
    const worldOf = (room) => [room.shared.weather, thingIds(room), room.players.length];
    await allSee(drifters, worldOf, ["rain", [rock], 2]);

    const everyone = [...rooms, ...drifters];
    const views = everyone.map(viewOf);
    const resumes = everyone.map((room) => record(room, "resume"));
    const upsets = everyone.flatMap((room) => ["rejoin", "leave", "start"].map((event) => record(room, event)));

    await hub.stop();
    await allSee(everyone, (room) => room.online, false);
    const madeMeanwhile = cy.act("count");
    hub = await startHub({ port, data: hub.data });

    await until(() => resumes.every((seen) => seen.length > 0));
    assert.deepEqual(await madeMeanwhile, OK);
    for (const view of views.slice(0, rooms.length)) view.shared.count++;
    await becomes(() => everyone.map(viewOf), views);
    assert.deepEqual(upsets.flat(), []);

    await t.test("the ban and the release's saves still hold", async () => {
      await assert.rejects(pest.join({ code }), { code: "kicked" });
      const tonight = await veteran.join();
      assert.deepEqual([await tonight.hasSave(), await continuedSave(tonight)], [true, { level: 40 }]);
      tonight.leave();
    });

    const newcomer = await game.join(ann);
    const mixed = [...rooms, newcomer];

    await t.test("a page with the current room.js finds the match whole", async () => {
      const withoutSecret = (room) => ({ ...viewOf(room), secret: null, players: room.players.map((p) => p.name) });
      await allSee(mixed, (room) => room.players.length, 4);
      await becomes(() => withoutSecret(newcomer), withoutSecret(ann));
      assert.equal(newcomer.me.secret ?? null, null);
    });

    await t.test("actions, saves and removals go on", async () => {
      await giveDutyTo(ann, mixed);
      for (const room of mixed) assert.deepEqual(await room.act("count"), OK);
      await allSee(mixed, (room) => room.shared.count, 8);
      assert.deepEqual(await ann.save({ level: 3 }), OK);
      await raceFor(coin, mixed);
      assert.equal((await cy.remove(taken)).ok, false);
      const visitor = await oldPage(game).join({ code });
      await until(() => ann.players.length === 5);
      ann.kick(visitor.me.id);
      await until(() => visitor.closed?.code === KICKED);
    });

    await t.test("duty moves with the secrets and notes, to a page of either kind", async () => {
      countActions(newcomer);
      for (const [host, count] of [
        [newcomer, 9],
        [bo, 10],
      ]) {
        await giveDutyTo(host, mixed);
        await becomes(() => copy([host.notes, host.secrets[cy.me.id] ?? null]), [{ deck: [3, 1, 2] }, { card: "Cy" }]);
        assert.deepEqual(await cy.act("count"), OK);
        await allSee(mixed, (room) => room.shared.count, count);
      }
    });

    await t.test("the match ends, and the next one continues from its save", async () => {
      assert.deepEqual(await bo.save({ level: 4 }), OK);
      bo.gameOver(cy.me.id);
      await allSee(mixed, (room) => room.result?.winner, cy.me.id);
      await giveDutyTo(ann, mixed);
      await ann.start({ resume: true });
      assert.deepEqual(ann.saved, { level: 4 });
      await allSee(mixed, (room) => [room.match, room.phase], [views[0].match + 1, "playing"]);
    });

    await t.test("the drop-in room takes a page with the current room.js", async () => {
      const all = [...drifters, await world.join()];
      await allSee(all, worldOf, ["rain", [rock], 3]);
      await raceFor(rock, all);
    });
  });

  test("the release's room.js plays in a refereed room", async (t) => {
    const hub = await startHub({ args: ["--games", gamesFolder(labFiles("lab"))] });
    t.after(() => hub.kill());
    const game = labOn(t, hub, "lab");
    // The release starts a match only as its host, so a current page has to lead.
    const bo = await game.join();
    const ann = await game.adopt(release.tickcli.create()).join({ code: bo.code });
    const rooms = [ann, bo];
    await startMatch(bo, ann);
    assert.equal(bo.refereed, true);

    for (const room of rooms) assert.deepEqual(await room.act("count"), OK);
    await allSee(rooms, (room) => [room.shared.count, room.isHost], [2, false]);
    ann.me.set({ x: 12 });
    await becomes(() => onReferee(ann, (g, from) => g.player(from).x), 12);
    await onReferee(ann, (g) => {
      for (const { id } of g.players) g.secrets.set({ [id]: { card: id } });
      g.spawn("coin", { x: 1, y: 2 });
    });
    await becomes(() => copy(ann.secrets), { [ann.me.id]: { card: ann.me.id } });
    await until(() => ann.things.length);
    await raceFor(ann.things[0].id, rooms);

    for (const length of [3, 4, 5]) {
      await bo.act("run", `(g) => g.shared.set({ list: Array(${length}).fill(7) })`);
      await allSee(rooms, (room) => room.shared.list?.length, length);
    }

    await ann.act("run", "(g, from) => g.gameOver(from)");
    await allSee(rooms, (room) => room.result?.winner, ann.me.id);
    await startMatch(bo, ann);
    await allSee(rooms, (room) => [room.match, room.shared.count], [2, 0]);
  });

  test("three nodes are replaced in turn under matches with pages of both kinds", async (t) => {
    const adminPorts = await freePorts(3);
    const fleet = await startFleet(
      (await loopbackNodes()).map(({ args }, index) => ({
        jar: release.jar,
        args: [...args, "--admin-port", adminPorts[index]],
      })),
    );
    t.after(async () => {
      everybodyLeaves();
      if (!t.passed) t.diagnostic(fleet.logs());
      await fleet.close();
    });
    await fleet.whole();
    const [a, b, c] = fleet.nodes;

    async function codesOn(node) {
      const rows = await statusAt(`http://127.0.0.1:${adminPorts[fleet.nodes.indexOf(node)]}/`);
      return rows.find((row) => row.self).report.fullestRooms.map((room) => room.code);
    }

    // A room goes to the node that its pages dial next, so steered pages decide which release runs it.
    let landing = a;
    function steered(first) {
      let wanted = first;
      class Steered extends WebSocket {
        constructor() {
          super(`${(wanted ?? landing).hub.url.replace("http", "ws")}/ws`);
          wanted = undefined;
        }
      }
      return { hub: "http://127.0.0.1", WebSocket: Steered };
    }

    /** Started by a page of the first kind, on node a. */
    async function matchOf(first, second, door, options) {
      const clients = [first, second, first].map((kind) => kind.create());
      const doors = clients.map((client, index) => () => ({ client, ...door(fleet.nodes[index]) }));
      const match = await countingMatch(doors, { spec: newSpec(options) });
      return { ...match, starter: clients[0], starts: match.rooms.map((room) => record(room, "start")) };
    }
    const bothWays = async (door, options) => [
      await matchOf(tickcli, release.tickcli, door, options),
      await matchOf(release.tickcli, tickcli, door, options),
    ];
    // Without seats, so that their visitors play and do not just watch.
    const steeredMatches = await bothWays(steered, { seats: 0, max: 9 });
    const matches = [...steeredMatches, ...(await bothWays(fleet.door))];
    const allGoOn = () => Promise.all(matches.map((match) => match.goesOn()));

    /** The starter saves, and a page of each kind comes in through each node to take a name and a thing. */
    async function useEverything({ spec, code, rooms }, stage) {
      await giveDutyTo(rooms[0], rooms);
      assert.deepEqual(await rooms[0].save({ stage }), OK);
      const visitors = [];
      for (const node of fleet.nodes) {
        for (const kind of [tickcli, release.tickcli]) {
          visitors.push(await enter(() => ({ client: kind.create(), ...steered(node) }), spec, code));
        }
      }
      const everyone = [...rooms, ...visitors];
      const names = everyone.map((_, index) => `Player ${stage}.${index}`);
      for (const [index, room] of everyone.entries()) room.rename(names[index]);
      await allSee(everyone, (room) => room.players.map((player) => player.name), names);

      await changeAList(rooms[0], everyone);

      const coins = everyone.map((_, x) => rooms[1].spawn("coin", { x, y: stage }));
      await allSee(everyone, thingIds, coins.toSorted());
      const verdicts = await Promise.all(everyone.map((room, index) => room.remove(coins[index])));
      assert.deepEqual(
        verdicts,
        everyone.map(() => OK),
      );
      await raceFor(rooms[0].spawn("prize", { x: 0, y: 0 }), everyone);
      await allSee(everyone, thingIds, []);
      for (const visitor of visitors) visitor.leave();
      await allSee(rooms, (room) => room.players.length, rooms.length);
    }

    /** It is refused while any node is of the release, which could neither give places nor run such a room. */
    async function quickMatchThrough(node, allAreCurrent) {
      const game = gameOn(t, node.hub);
      const ask = () => game.client().join({ quick: true });
      if (!allAreCurrent) return assert.rejects(ask(), { code: "busy", message: /being upgraded/ });
      const [one, other] = await Promise.all([ask(), ask()]);
      assert.equal(one.code, other.code);
    }

    // The rooms run on: the release, the current hub, the release again, the current hub.
    const moves = [
      [a, b],
      [b, a],
      [a, c],
      [c, b],
    ];
    for (const [stage, [replaced, next]] of moves.entries()) {
      landing = next;
      await replaced.stop();
      await Promise.all([allGoOn(), replaced.start({ jar: undefined })]);
      await fleet.whole();

      for (const { code } of steeredMatches) await until(async () => (await codesOn(next)).includes(code));
      await Promise.all(steeredMatches.map((match) => useEverything(match, stage)));
      await quickMatchThrough(replaced, stage === moves.length - 1);
      await allGoOn();
    }

    assert.deepEqual(matches.flatMap((match) => match.starts).flat(), []);
    const counts = await Promise.all(matches.map((match) => match.finish()));
    t.diagnostic(`actions of each match: ${counts}`);
    for (const { starter } of steeredMatches) {
      const room = await starter.join();
      t.after(() => room.leave());
      assert.deepEqual([await room.hasSave(), await continuedSave(room)], [true, { stage: moves.length - 1 }]);
    }
  });
});
