import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { becomes, sleep, until } from "../../../../tools/harness/clients.mjs";
import {
  COUNTING_FILES,
  countingMatch,
  enter,
  enterOnce,
  everybodyLeaves,
  newSpec,
  REFEREED_SPEC,
} from "../../../../tools/harness/counting.mjs";
import { startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder, refereeProcesses } from "../../../../tools/harness/games.mjs";
import { freePorts, QUICK_START, tempFolder } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { every, listsShow, loadInRealm, record } from "../support/clients.mjs";
import { labFiles, onReferee } from "../support/lab.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const ADDRESSES = ["127.0.0.11", "127.0.0.12", "127.0.0.13"];
const hostsFile = `${tempFolder()}/hosts`;
let fleet;
let [a, b, c] = [];

const at = (node) => () => fleet.door(node);
const anywhere = () => fleet.door();
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const leaveAll = (rooms) => rooms.map((room) => room.leave());

/** A page that knows only this one process, and so is gone when that is. */
const stranded = (node) => () => ({ hub: node.hub.url, WebSocket });

// The nodes know each other only by one name, as behind a headless Service.
before(async () => {
  const [port] = await freePorts(1);
  writeFileSync(hostsFile, "127.0.0.1 localhost\n");
  // Only the first has the game "rare", and the last has no referees of the operator's.
  const common = { ...COUNTING_FILES, ...labFiles("lab") };
  const games = [{ ...common, ...labFiles("rare") }, common, {}].map(gamesFolder);
  fleet = await startFleet(
    ADDRESSES.map((address, index) => ({
      jvm: [
        ...QUICK_START,
        `-Djdk.net.hosts.file=${hostsFile}`,
        // One node has several event loops, so that rooms and their sockets are on different ones.
        `-XX:ActiveProcessorCount=${index ? 2 : 4}`,
        // The nodes are 7 minutes apart on Hazelcast's clock, the only wall clock that rooms depend on.
        `-Dcom.hazelcast.clock.offset=${index * 7 * 60_000}`,
      ],
      args: ["--members", "nodes.test", "--cluster-bind", address, "--cluster-port", port, "--min-nodes", 2],
      env: { ROOMHUB_GAMES: games[index], ROOMHUB_AUTH_KEY: keyFile() },
    })),
  );
  [a, b, c] = fleet.nodes;
});
after(() => fleet.close());

test("nodes run no rooms until a name that had no address leads them to each other", async () => {
  assert.equal((await fetch(`${a.hub.url}/readyz`)).status, 503);
  await assert.rejects(enter(at(a), newSpec()), { code: "busy", message: /too few/ });

  writeFileSync(hostsFile, ADDRESSES.map((address) => `${address} nodes.test\n`).join(""), { flag: "a" });

  await fleet.whole();
});

test("with three nodes", async (t) => {
  t.beforeEach(() => fleet.whole());
  t.afterEach((ended) => {
    everybodyLeaves();
    if (!ended.passed) ended.diagnostic(fleet.logs());
  });

  await t.test("500 joins by code get in through round robin", async () => {
    const spec = newSpec({ max: 11 });
    const hosts = await times(50, () => enter(anywhere, spec));
    const guests = [];
    for (let wave = 0; wave < 10; wave++) {
      guests.push(...(await times(50, (index) => enterOnce(anywhere, spec, hosts[index].code))));
    }

    await until(() => [...hosts, ...guests].every((room) => room.players.length === 11));
  });

  await t.test("frames reach the others while a frozen node keeps a newcomer waiting", async () => {
    const spec = newSpec({ player: { x: Number } });
    const pairs = await times(20, async (index) => {
      // Chosen codes lie all over the directory, unlike those that a node draws.
      const writer = await enter(at(b), spec, `WAYT${"ABCDEFGHJKLMNPQRSTUV"[index]}`);
      return [writer, await enter(at(c), spec, writer.code)];
    });
    a.freeze();
    const wereAhead = await Promise.all(
      pairs.map(async ([writer, reader]) => {
        let isIn = false;
        const entered = enter(at(b), spec, writer.code).then(() => (isIn = true));
        await until(() => writer.players.length === 3);
        for (const x of [1, 2, 3]) {
          writer.me.set({ x });
          await until(() => reader.players[0].x === x);
        }
        const wasAhead = !isIn;
        await entered;
        return wasAhead;
      }),
    ).finally(a.thaw);

    // About two rooms in three have their checkpoint or its backup on that node.
    assert.ok(wereAhead.includes(true));
  });

  await t.test("matches and new codes get through freezes just under and over the failure limit", async (t) => {
    const spec = newSpec();
    const matches = [
      await countingMatch([at(a), at(b), at(c)], { spec }),
      await countingMatch([at(b), at(a), at(c)], { spec }),
    ];
    // A megabyte a second that is bound for the frozen node.
    const [, { rooms: loud }] = matches;
    const hush = every(t, 50, () => loud[0].isHost && loud[0].shared.set({ noise: `${Math.random()}`.repeat(2800) }));
    const heapBefore = await liveHeap(b);
    let heapMeanwhile;
    async function frozenFor(ms) {
      const long = ms > 5000;
      a.freeze();
      // The most is queued for it shortly before it is evicted.
      if (long) heapMeanwhile = sleep(2000).then(() => liveHeap(b));
      await sleep(ms);
      // Past the limit, play must go on without it.
      await Promise.all(long ? matches.map((match) => match.goesOn()) : []).finally(a.thaw);
    }

    for (const [frozenMs, code] of [
      [1500, "BRRR"],
      [2300, "CHLL"],
      [6000, "FRZN"],
    ]) {
      const thawed = frozenFor(frozenMs);
      // A node that was evicted turns players away until it has merged with the others.
      const enterOnceBack = () => thawed.then(fleet.whole).then(() => enter(at(a), spec, code));
      const opened = await Promise.all([
        enter(at(a), spec, code).catch(enterOnceBack),
        enter(at(b), spec, code),
        enter(at(c), spec, code),
      ]).finally(() => thawed);

      await fleet.whole();
      const present = opened.map(({ me }) => me.id).sort();
      await becomes(
        () =>
          opened.map((room) => [room.closed, room.online, room.players.flatMap((p) => (p.away ? [] : p.id)).sort()]),
        opened.map(() => [null, true, present]),
      );
      await until(() => opened.filter((room) => room.isHost).length === 1);
      assert.equal(new Set(opened.map((room) => room.code)).size, 1);
      leaveAll(opened);
    }

    hush();
    const growth = [await heapMeanwhile, await liveHeap(b)].map((heap) => heap - heapBefore);
    t.diagnostic(`heap growth during and after: ${growth}`);
    assert.ok(Math.max(...growth) < 10e6);
    const codes = matches.map((match) => match.code);
    await listsShow(fleet.nodes.map(at), spec, codes);
    await Promise.all(matches.map((match) => match.finish()));
  });

  await t.test("after kill -9 of a node with 50 rooms, all that were not abandoned play on", async () => {
    const spec = newSpec();
    const kept = await times(40, () => countingMatch([at(a), at(b)], { spec, everyMs: 1000 }));
    const abandoned = await times(9, () => enter(stranded(a), spec));
    const hostless = await countingMatch([stranded(a), at(b), at(c)], { spec });
    const played = [...kept, hostless];
    const codesOf = (rooms) => rooms.map((room) => room.code);
    await listsShow([at(c)], spec, codesOf([...played, ...abandoned]));
    await hostless.goesOn();

    await a.kill();
    hostless.lose(hostless.rooms[0]);

    await Promise.all(played.map((match) => match.goesOn()));
    await listsShow([at(b), at(c)], spec, codesOf(played));
    const late = await Promise.all(played.map((match) => enter(anywhere, spec, match.code)));
    assert.ok(late.every((room) => room.started && !room.madeFromCode));
    leaveAll(late);
    await until(() => kept.every((match) => match.rooms.every((room) => room.players.length === 2)));
    await Promise.all([...played.map((match) => match.finish()), a.start()]);
  });

  await t.test("refereed rooms run only where their referee is, and go on there after kill -9", async () => {
    const lab = { namespace: "lab", player: { x: Number, y: Number } };
    const rare = { ...lab, namespace: "rare" };
    const counted = await times(10, () => countingMatch([at(a), at(c)], { spec: REFEREED_SPEC }));
    const leader = await enter(at(a), lab);
    // One's claims cross between nodes, and the other's page does not come back to bring them again.
    const claims = [{ sub: 17, rank: 3 }, { sub: "bob" }];
    for (const [index, door] of [at(c), stranded(a)].entries()) {
      await enter(() => ({ ...door(), token: jwt(claims[index]) }), lab, leader.code);
    }
    await leader.start();
    await onReferee(leader, (g) => g.secrets.set({ deck: [1, 2] }));
    const stuck = await enter(at(c), rare);
    assert.deepEqual([stuck.refereed, refereeProcesses(c.hub)], [true, []]);
    await assert.rejects(enter(at(c), { ...rare, version: "2" }), { code: "mismatch" });

    await a.kill();
    await Promise.all(counted.map((match) => match.goesOn()));
    const moved = await onReferee(leader, (g) => [calls, g.secrets.deck, g.players.map(({ id }) => g.user(id))]);
    assert.deepEqual(moved, [
      ["onHost 0"],
      [1, 2],
      [null, ...claims.map((each) => ({ id: `${each.sub}`, claims: each }))],
    ]);
    for (const node of [b, c]) await assert.rejects(enterOnce(at(node), rare), { code: "busy" });
    assert.deepEqual([stuck.online, stuck.isHost, refereeProcesses(c.hub)], [false, false, []]);

    await Promise.all([...counted.map((match) => match.finish()), a.start()]);
    await until(() => stuck.online);
    assert.equal(stuck.refereed, true);
  });

  await t.test("restarting all in turn keeps the code, the seats, the match and every action", async () => {
    const open = (spec) => countingMatch([at(a), at(b), at(c)], { spec, everyMs: 30 });
    const matches = [await open(newSpec()), await open(REFEREED_SPEC)];
    const rooms = matches.flatMap((match) => match.rooms);
    const changes = rooms.flatMap((room) => ["leave", "join", "start"].map((event) => record(room, event)));
    const goOn = () => Promise.all(matches.map((match) => match.goesOn()));

    for (const node of fleet.nodes) {
      await node.stop();
      await goOn();
      await node.start();
      await fleet.whole();
      await goOn();
    }

    assert.deepEqual(changes.flat(), []);
    await Promise.all(matches.map((match) => match.finish()));
  });

  await t.test("the shared clock runs on when a room moves to a node whose own clock is wrong", async (t) => {
    const spec = newSpec();
    let target = b;
    const front = {
      get port() {
        return target.hub.port;
      },
    };
    const rooms = [];
    for (const [delay, minutesAhead] of [
      [10, 0],
      [150, 5],
    ]) {
      const proxy = await startProxy(front, { delay });
      t.after(() => proxy.close());
      const page = loadInRealm({ Date: { now: () => Date.now() + minutesAhead * 60_000 } });
      rooms.push(await page.create({ hub: proxy.url, spec }).join({ code: rooms[0]?.code }));
    }
    t.after(() => leaveAll(rooms));
    const offset = () => rooms[0].now - performance.now() / 1000;
    const agree = () => rooms.every((room) => room.online) && Math.abs(rooms[0].now - rooms[1].now) < 0.03;
    let last = rooms.map((room) => room.now);
    let ranBackwards = false;
    every(t, 5, () => {
      const now = rooms.map((room) => room.now);
      ranBackwards ||= now.some((time, index) => time < last[index]);
      last = now;
    });
    await until(agree);
    const offsetBefore = offset();
    const resumes = rooms.map((room) => record(room, "resume"));

    target = c;
    await b.kill();
    await until(() => resumes.every((seen) => seen.length > 0));
    await sleep(2500); // The pages measure the new node's clock, and take a second to reach it.

    await until(agree);
    assert.ok(Math.abs(offset() - offsetBefore) < 1, `the clock jumped by ${offset() - offsetBefore} s`);
    assert.equal(ranBackwards, false);
  });
});

async function liveHeap(node) {
  const { stdout } = await promisify(execFile)("jcmd", [`${node.hub.pid}`, "GC.class_histogram"]);
  return Number(/^Total\s+\d+\s+(\d+)/m.exec(stdout)[1]);
}
