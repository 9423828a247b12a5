// Profiles and boards as pages that ignore the SDK meet them: whose they get, the limits, sign-in and a database in trouble.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, test } from "node:test";
import { until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startPostgres } from "../../../../tools/harness/postgres.mjs";
import { labFiles } from "../support/lab.mjs";
import { rawPage, rawSocket, string, uint, value } from "../support/raw-page.mjs";
import { connectTo } from "../support/sql.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const PROFILE = 11;
const spec = { namespace: "free" };
const LAB = { namespace: "lab", player: { x: "number", y: "number" } };
/** Refereed, and its rooms send no profiles. */
const PLAIN = { ...LAB, namespace: "plain" };
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

let database;
let hub;
before(async () => {
  database = await startPostgres();
  const games = gamesFolder({
    ...labFiles("lab", { more: 'boards: { wins: { keep: "sum" } },' }),
    ...labFiles("plain"),
  });
  hub = await startHub({
    args: ["--db", database.url(), "--games", games, "--auth-key", keyFile(), "--trusted-proxies", "127.0.0.0/8"],
  });
});
after(() => hub.kill());

const join = (t, more) => rawPage(t, hub, { spec, profile: true, ...more });
const joinOf = (more) => ({ t: "join", protocol: 1, spec, person: randomUUID(), page: randomUUID(), ...more });
const heard = (page, type) => page.heard.filter((message) => message.t === type);

async function profileSentTo(page) {
  await until(() => heard(page, "profile").length);
  return heard(page, "profile")[0].data;
}

/** Resolves to the hub's answer, or to undefined if the socket is closed instead. */
const patch = (page, ...patches) => page.ask({ patches });

async function askOnce(t, query) {
  const page = await rawSocket(t, hub);
  return (await page.ask({ t: "profile", spec, ...query })) ?? page.closed;
}

async function personWith(t, profile, more) {
  const person = randomUUID();
  assert.equal((await patch(await join(t, { person, ...more }), profile)).ok, true);
  return person;
}

test("a page gets its own profile before its welcome, and nothing of anyone else's", async (t) => {
  const person = await personWith(t, { pin: "ann's own" });
  const host = await join(t);
  const ann = await join(t, { person, code: host.room.code });
  const order = ann.heard.map((message) => message.t).filter((type) => type !== "hi");
  assert.deepEqual(order.slice(0, 2), ["profile", "welcome"]);
  assert.deepEqual(await profileSentTo(ann), { pin: "ann's own" });

  await until(() => host.room.players.some(({ n }) => n === heard(ann, "welcome")[0].you));
  const { id } = host.room.players.at(-1);
  assert.deepEqual((await host.ask({ t: "profile", spec, person: id })).data, {});
  const posing = await join(t, { id, code: host.room.code });
  await patch(posing, { pin: "forged" });
  await patch(host, { [id]: { pin: "forged" } });
  await patch(ann, { more: 1 }, { more: null, last: [1.5] });

  assert.doesNotMatch(JSON.stringify([host.heard, posing.heard]), /ann's own/);
  assert.deepEqual((await askOnce(t, { person })).data, { pin: "ann's own", last: [1.5] });
  assert.deepEqual((await askOnce(t, { person, spec: { namespace: "other" } })).data, {});
  assert.deepEqual(heard(await join(t, { person, profile: undefined }), "profile"), []);
});

test("only the referee writes a refereed profile or a board", async (t) => {
  const person = randomUUID();
  const page = await join(t, { spec: LAB, person, name: "<b>Ann" });
  const refusal = await patch(page, { coins: 1000 });
  assert.deepEqual([refusal.ok, refusal.again], [false, undefined]);
  assert.match(refusal.reason, /Only this game's referee/);

  await page.ask({ t: "start", match: 0 });
  await until(() => page.room.phase === "playing");
  page.act(1, `${(g, from) => void [g.earn(from, { coins: 2 }), g.score("wins", from, 1)]}`);
  await until(async () => (await page.ask({ t: "profile", spec: LAB, person })).data.coins);

  assert.deepEqual((await askOnce(t, { spec: LAB, person })).data, { coins: 2 });
  const board = await askOnce(t, { t: "board", spec: LAB, person, name: "wins", around: true, value: 9 });
  const row = { rank: 1, name: "<b>Ann", value: 1, you: true };
  assert.deepEqual([board.rows, board.me], [[row], row]);
  const seen = await askOnce(t, { t: "board", spec: LAB, person: randomUUID(), name: "wins" });
  assert.deepEqual([seen.rows, seen.me], [[{ ...row, you: false }], null]);
});

test("a first sign-in takes the guest's profile along, by a join of any page or by a request", async (t) => {
  const ways = [
    async (who) => assert.deepEqual(await profileSentTo(await join(t, who)), { coins: 3 }),
    (who) => join(t, { ...who, profile: undefined }),
    async (who) => assert.deepEqual((await askOnce(t, who)).data, { coins: 3 }),
    (who) => askOnce(t, { ...who, t: "board", name: "wins" }),
  ];
  for (const signIn of ways) {
    const auth = jwt({ sub: randomUUID() });
    const person = await personWith(t, { coins: 3 });
    await signIn({ person, auth });
    assert.deepEqual((await askOnce(t, { person })).data, {});

    const second = await personWith(t, { coins: 9 });
    assert.deepEqual((await askOnce(t, { person: second, auth })).data, { coins: 3 });
    assert.deepEqual((await askOnce(t, { person: second })).data, { coins: 9 });
  }
});

test("an expired token gets a profile only with the seat that it resumes", async (t) => {
  const sub = randomUUID();
  const seat = { person: randomUUID(), page: randomUUID() };
  const page = await join(t, { ...seat, auth: jwt({ sub }) });
  await patch(page, { pin: 7 });
  const expired = { auth: jwt({ sub, exp: 1 }), resume: true, code: page.room.code };

  assert.match(await askOnce(t, { ...seat, auth: expired.auth }), /^40\d\d Your sign-in has expired/);
  assert.match(await askOnce(t, { ...seat, auth: jwt({ sub }, "another key".repeat(4)) }), /not valid here/);
  for (const other of [{}, { code: "NSUCH" }, { spec: { ...spec, version: "2" } }]) {
    const stranger = await join(t, { ...expired, ...other });
    assert.ok(stranger.closed);
    assert.deepEqual(heard(stranger, "profile"), []);
  }
  assert.deepEqual(await profileSentTo(await join(t, { ...expired, ...seat, dial: 1 })), { pin: 7 });
});

test("bad input is named", async (t) => {
  const person = randomUUID();
  for (const [query, reason] of [
    [{ person: "short" }, /person must be 16 to 64/],
    [{ person, spec: {} }, /namespace must be/],
    [{ person, t: "board" }, /name must be/],
    [{ person, t: "board", name: "a\0" }, /name must be/],
    [{ person, t: "board", name: "a", top: 101 }, /top must be a number from 1 to 100/],
  ]) {
    assert.match(await askOnce(t, query), reason);
  }
  for (const [bytes, reason] of [
    [value([1]), /where an object belongs/],
    [[8, 1, string("__proto__"), 0], /__proto__/],
    [[8, 1], /ends too soon/],
    [times(8193, () => value({})), /8,192 patches/],
    [value({ a: "x".repeat(512 * 1024) }), /512 KB/],
  ]) {
    const page = await join(t);
    page.send(PROFILE, uint(1), bytes);
    assert.match(await page.fate(), reason);
  }
  const browsing = await rawSocket(t, hub);
  await patch(browsing, {});
  assert.match(browsing.closed, /join a room first/);
  const tooLarge = await patch(await join(t), { a: "x".repeat(64 * 1024) });
  assert.deepEqual([tooLarge.reason, tooLarge.again], ["A profile takes at most 64 KB as JSON.", undefined]);
});

test("an address pays for a small write by the size of the whole profile", async (t) => {
  async function firstRefusal(from, profile, mostWrites) {
    const pages = await Promise.all(times(16, () => join(t, { from })));
    await Promise.all(pages.map((page) => patch(page, profile)));
    for (let writes = 0; writes < mostWrites; writes += 64) {
      const answers = await Promise.all(pages.flatMap((page) => times(4, () => patch(page, {}))));
      const refusal = answers.find((answer) => !answer.ok);
      if (refusal) return refusal;
    }
  }

  assert.equal(await firstRefusal("198.51.100.4", { a: 1 }, 1000), undefined);
  const refusal = await firstRefusal("198.51.100.1", { a: "x".repeat(60 * 1024) }, 2000);
  assert.match(refusal.reason, /too many saves from your address/);
  assert.equal(refusal.again, true);
});

test("an address has requests enough for a school, and no more", async (t) => {
  const query = { t: "profile", spec, person: randomUUID() };
  const pages = await Promise.all(times(16, () => rawSocket(t, hub, "198.51.100.2")));
  const answers = () => pages.flatMap((page) => heard(page, "answer"));
  let asked = 0;
  while (answers().every((answer) => answer.ok)) {
    assert.ok(asked < 20_000, "no request was refused");
    for (const page of pages) times(32, () => page.say({ ...query, id: ++asked }));
    await until(() => answers().length === asked);
  }

  assert.ok(answers().filter((answer) => answer.ok).length >= 2000);
  const refusal = answers().find((answer) => !answer.ok);
  assert.match(refusal.reason, /too many requests for profiles and boards/);
  assert.equal((await (await rawSocket(t, hub, "198.51.100.3")).ask(query)).ok, true);
});

test("a database that does not answer holds a join only briefly, and a socket's requests stay few", async (t) => {
  const person = await personWith(t, { coins: 1 });
  const host = await join(t);
  const { code } = host.room;
  const sql = connectTo(database.url());
  t.after(sql.close);
  await sql.run("BEGIN; LOCK TABLE roomhub_profiles");

  for (let id = 101; id <= 105; id++) host.send(PROFILE, uint(id), value({ id }));
  for (let id = 201; id <= 233; id++) host.say({ t: "profile", id, spec, person });
  const twice = await rawSocket(t, hub);
  twice.say(joinOf({ code, profile: true, name: "Twice" }));
  twice.say(joinOf({ code }));
  const held = await rawSocket(t, hub);
  held.say(joinOf({ code, person, profile: true }));
  const early = patch(held, { coins: 99 });
  const refereed = await join(t, { spec: PLAIN });
  assert.equal(await held.fate(), "open", "what it sent meanwhile reaches the room");
  assert.deepEqual(heard(held, "profile"), []);
  await sql.run("COMMIT");

  assert.deepEqual(await profileSentTo(held), { coins: 1 });
  assert.deepEqual(await profileSentTo(await join(t, { spec: PLAIN })), {});
  assert.deepEqual(heard(refereed, "profile"), [], "a late read could be older than the room's");
  assert.match((await early).reason, /only from a seat/);
  assert.match(twice.closed, /joins once/);
  assert.doesNotMatch(JSON.stringify([host.heard, held.heard]), /Twice/);
  const overLimit = heard(host, "answer").filter(({ reason, again }) => again && /unanswered/.test(reason));
  assert.deepEqual(
    overLimit.map(({ id }) => id),
    [105, 233],
  );
});

test("in an outage pages join and are told to try again, and then profiles and sign-ins catch up", async (t) => {
  const person = await personWith(t, { coins: 5 });
  await database.crash();

  const page = await join(t, { person, auth: jwt({ sub: randomUUID() }) });
  assert.deepEqual([page.closed, heard(page, "profile")], [null, []]);
  for (const answer of [await patch(page, { a: 1 }), await askOnce(t, { person })]) {
    assert.deepEqual([answer.reason, answer.again], ["The hub cannot reach its database right now.", true]);
  }
  await database.start();

  assert.deepEqual(await profileSentTo(page), { coins: 5 });
  await until(async () => (await patch(page, { a: 1 })).ok);
  assert.ok(hub.output().match(/Reads of profiles are failing/g).length <= 2);
});
