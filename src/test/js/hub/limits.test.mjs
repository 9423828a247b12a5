// Every limit from both sides, on a small heap, beside a room whose play must not be disturbed.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { countActions, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { QUICK_START, startHub } from "../../../../tools/harness/hub.mjs";
import { every, gameOn, record } from "../support/clients.mjs";
import { bytesOf, rawPage, rawSocket, section } from "../support/raw-page.mjs";

const KB = 1024;
const text = (jsonBytes) => "x".repeat(jsonBytes - 2);
const nested = (depth) => (depth ? { a: nested(depth - 1) } : 0);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const fields = (count) => Object.fromEntries(times(count, (i) => [`f${i}`, [0, 1]]));

test("limits", async (all) => {
  const hub = await startHub({
    jvm: [...QUICK_START, "-Xmx256m"],
    args: ["--trusted-proxies", "127.0.0.0/8", "--saves-mb", 2],
  });
  all.after(() => hub.kill());
  const honest = await gameOn(all, hub).party(2);
  countActions(...honest);
  await startMatch(...honest);
  const acts = [];
  const stopPlaying = every(all, 200, () => acts.push(honest[1].act("count")));
  const mute = connect(hub.port, "127.0.0.1").resume();
  const muteClosed = once(mute, "close");

  const join = (t, more) => rawPage(t, hub, { spec: { namespace: "limits" }, ...more });
  async function host(t, more) {
    const page = await join(t, more);
    await page.ask({ t: "start", match: 0 });
    return page;
  }
  async function leave(pages) {
    for (const page of pages) page.say({ t: "leave" });
    await until(() => pages.every((page) => page.closed));
  }

  const SIZES = [
    [
      512 * KB,
      /512 KB/,
      (page, n) => page.write(section.shared({ a: text(n - 6) })),
      (room, n) => room.shared.set({ a: text(n - 6) }),
    ],
    [
      512 * KB,
      /512 KB/,
      (page, n) => page.write(section.shared({ a: 1 }), section.secrets({ b: text(n - 11) })),
      (room, n) => [room.shared.set({ a: 1 }), room.secrets.set({ b: text(n - 11) })],
    ],
    [512 * KB, /512 KB/, (page, n) => page.ask({ save: text(n) }), (room, n) => room.save(text(n))],
    [32, /32/, (page, n) => page.write(section.shared(nested(n))), (room, n) => room.shared.set(nested(n))],
    [16 * KB, /16 KB/, (page, n) => page.act(1, text(n)), (room, n) => room.act("do", text(n))],
    [2 * KB, /2 KB/, (page, n) => page.write(section.effect("fx", text(n))), (room, n) => room.fx("fx", text(n))],
    [
      2 * KB,
      /2 KB/,
      (page, n) => page.write(section.thing("t", { kind: "k", a: text(n + 256 - 17) })),
      (room, n) => room.spawn("k", { a: text(n - 6) }),
    ],
    [1000, /1,000 unanswered/, (page, n) => page.act(1, ...times(n, () => null))],
    [24, /24 characters/, (page, n) => page.say({ t: "name", name: "n".repeat(n) })],
  ];

  await all.test("the hub takes each size up to its limit, and names the limit past it", async (t) => {
    for (const [limit, named, send] of SIZES) {
      const [under, over] = await Promise.all([host(t), host(t)]);
      await Promise.all([send(under, limit), send(over, limit + 1)]);
      assert.equal(await under.fate(), "open", `${send}`);
      assert.match(await over.fate(), new RegExp(`^4002 .*${named.source}`), `${send}`);
    }
  });

  await all.test("the page refuses first, and keeps its link", async (t) => {
    for (const [limit, named, , write] of SIZES.filter((row) => row[3])) {
      const room = await gameOn(t, hub).join();
      room.onAction = () => true;
      await room.start();
      const drops = record(room, "drop");
      const problem = async (size) => {
        try {
          return (await write(room, size))?.reason;
        } catch (error) {
          return error.message;
        }
      };
      assert.equal(await problem(limit), undefined, `${write}`);
      assert.match(await problem(limit + 1), named, `${write}`);
      assert.deepEqual([await room.act("do"), drops], [{ ok: true }, []]);
    }
  });

  await all.test("a spec has at most 32 fields and 64 players, 256 who drop in, or 1,000 with a view", async (t) => {
    const SPECS = [
      [32, (n) => ({ player: fields(n) })],
      [64, (max) => ({ max })],
      [64, (max) => ({ max, view: 100 })],
      [256, (max) => ({ max, dropIn: true })],
      [1000, (max) => ({ max, dropIn: true, view: 100 })],
    ];
    for (const [limit, options] of SPECS) {
      const spec = (n) => ({ namespace: randomUUID(), ...options(n) });
      assert.equal((await join(t, { spec: spec(limit) })).closed, null);
      assert.match((await join(t, { spec: spec(limit + 1) })).closed, new RegExp(limit.toLocaleString("en")));
      await assert.rejects(async () => gameOn(t, hub, options(limit + 1)).join(), new RegExp(`${limit}`));
    }
  });

  await all.test("small writes to a very wide object are stopped", async (t) => {
    const page = await host(t);
    page.write(section.shared(Object.fromEntries(times(30_000, (i) => [`k${i}`, 0]))));
    for (let i = 0; i < 40; i++) page.write(section.sharedKey(`new${i}`, 1));
    assert.equal(await page.fate(), "open");
    for (let i = 40; i < 1500; i++) page.write(section.sharedKey(`new${i}`, 1));
    assert.match(await page.fate(), /^4002 .*work/);
  });

  await all.test("rooms that would fill the heap are busy, while small ones still open", async (t) => {
    const heavy = bytesOf(section.shared({ a: times(170_000, () => []) }));
    const pages = [];
    do {
      assert.ok(pages.length < 8);
      pages.push(await host(t));
      pages.at(-1).write(heavy);
    } while ((await pages.at(-1).fate()) === "open");
    assert.match(pages.pop().closed, /^4011 .*memory/);
    assert.ok(pages.length >= 2);
    assert.equal(await pages[0].fate(), "open");
    assert.equal((await join(t)).closed, null);
    await leave(pages);
    const next = await host(t);
    next.write(heavy);
    assert.equal(await next.fate(), "open");
    await leave([next]);
  });

  await all.test("messages that are never finished cannot fill the heap", async (t) => {
    const pages = await Promise.all(times(40, () => rawSocket(t, hub)));
    for (const { socket } of pages) for (let i = 0; i < 32; i++) socket.send(Buffer.alloc(60_000));
    await until(() => pages.some((page) => /^4011 .*memory/.test(page.closed)));
    assert.equal((await join(t)).closed, null);
  });

  await all.test(
    "one address gets 300 new rooms and 300 unknown codes at once, and known codes are free",
    async (t) => {
      const unknown = (i) => ({ code: `ZZZZ${[...`${1000 + i}`].map((digit) => "ABCDEFGHJK"[digit]).join("")}` });
      const { code } = (await join(t)).room;
      for (const [from, request, named] of [
        ["192.0.2.1", () => ({}), /^4011 .*new rooms/],
        ["192.0.2.2", unknown, /^4011 .*room codes/],
      ]) {
        const batch = async (first) => {
          const pages = await Promise.all(times(100, (i) => join(t, { from, ...request(first + i) })));
          const refusal = pages.find((page) => page.closed)?.closed;
          await leave(pages);
          return refusal;
        };
        await leave([await join(t, { from, code })]);
        for (const first of [0, 100, 200]) assert.equal(await batch(first), undefined);
        assert.match(await batch(300), named);
      }
      assert.equal((await join(t, { from: "192.0.2.1", code })).closed, null);
      assert.equal((await join(t, { from: "192.0.2.1, 192.0.2.3" })).closed, null);
    },
  );

  await all.test("one address's saves are refused past its allowance, with the link kept", async (t) => {
    const page = await host(t, { from: "192.0.2.4" });
    const save = text(500 * KB);
    await page.ask({ save: null });
    // Sent by a page that does not host, so that the database stays out of it.
    const guests = await Promise.all(times(7, () => join(t, { from: "192.0.2.4", code: page.room.code })));
    const round = async () => (await Promise.all(guests.map((guest) => guest.ask({ save })))).map((no) => no.reason);
    let rounds = 0;
    while (!(await round()).some((reason) => /too many saves/.test(reason))) assert.ok(++rounds < 40);
    assert.ok(rounds >= 9);
    assert.equal(await guests[0].fate(), "open");
  });

  await all.test("saves stop growing at their total size, and deleting one makes room", async (t) => {
    const [first, second, third] = await Promise.all([host(t), host(t), host(t)]);
    // Half of the 2 MB is taken by the largest saves above.
    const save = text(500 * KB);
    assert.deepEqual([(await first.ask({ save })).ok, (await second.ask({ save: text(400 * KB) })).ok], [true, true]);
    assert.match((await third.ask({ save })).reason, /busy.*saves/);
    assert.equal((await first.ask({ save })).ok, true);
    await first.ask({ save: null });
    assert.equal((await third.ask({ save })).ok, true);
  });

  await all.test("a connection that asks for nothing is closed", () => muteClosed);

  await all.test("the room beside all this lost nothing", async () => {
    stopPlaying();
    assert.ok((await Promise.all(acts)).every(({ ok }) => ok));
    assert.deepEqual([honest[1].shared.count, honest[0].closed, honest[1].closed], [acts.length, null, null]);
    assert.doesNotMatch(hub.output(), /OutOfMemory|A room failed/);
  });
});
