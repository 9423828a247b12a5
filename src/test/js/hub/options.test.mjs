// Options and assignments that room.js cannot honour throw, and tokens may come late.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { inspect } from "node:util";
import { tickcli, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn, record, spyingSocket } from "../support/clients.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

let hub;
before(async () => {
  hub = await startHub({ args: ["--auth-key", keyFile()] });
});
after(() => hub.stop());

/** A function made of text is not strict. */
const loosely = (code, room) => new Function("room", code)(room);
const never = () => new Promise(() => {});
const failing = () => Promise.reject(new Error("The site is down."));

test("an assignment throws with its key outside strict mode, and refuses its action", async (t) => {
  const [host, guest] = await gameOn(t, hub).party(2);
  const state = { score: 1, list: [{ x: 1 }], 7: true };
  host.shared.set(state);
  host.secrets.set({ deck: 1 });
  await until(() => guest.shared.score);
  for (const [room, code, message] of [
    [host, "room.shared.score += 1", /^shared\.score .*shared\.set\(\)/],
    [host, "room.shared[7] = false", /^shared\.7 /],
    [guest, "room.eased().shared.list = []", /^shared\.list /],
    [host, "room.secrets.deck++", /^secrets\.deck .*secrets\.set\(\)/],
    [host, "room.shared = {}", /^shared .*shared\.set\(\)/],
    [host, "room.hostId = 1", /^room\.hostId /],
    [host, "room.players[1].x = 1", /^player\.x .*me\.set\(\)/],
    [guest, "room.me.x = 1", /^me\.x .*me\.set\(\)/],
  ]) {
    assert.throws(() => loosely(code, room), { name: "TypeError", message }, code);
  }
  t.mock.method(console, "error", () => {});
  host.onAction = () => loosely("room.shared.set({ paid: true }); room.shared.score += 1", host);
  assert.deepEqual(await guest.act("add"), { ok: false });

  for (const { shared } of [host, guest]) {
    for (const copy of [shared, { ...shared }, structuredClone(shared), JSON.parse(JSON.stringify(shared))]) {
      assert.deepEqual(copy, state);
    }
    assert.ok(Object.isFrozen(shared));
    assert.match(inspect(shared), /score: 1/);
  }
});

test("a wide state guards its named keys and keeps its values", async (t) => {
  const room = await gameOn(t, hub).join();
  const state = Object.fromEntries(
    Array.from({ length: 6000 }, (_, index) => [index % 2 ? index : `k${index}`, index]),
  );
  room.shared.set(state);
  assert.deepEqual(room.shared, state);
  assert.deepEqual(Object.keys(room.shared), Object.keys(state));
  assert.throws(() => loosely("room.shared.k5998 = 0", room), /shared\.k5998/);
});

test("an option that is unknown, of the wrong type or at odds with another is named", async (t) => {
  const game = gameOn(t, hub);
  const client = game.client();
  const room = await client.join({ code: null, name: null, token: null });
  const withSpec = (options) => () => client.join({ spec: { ...game.spec, ...options } });
  for (const [call, message] of [
    [() => client.join({ privat: true }), /"privat".*"private"/],
    [() => client.join({ private: "yes" }), /"private" must be true or false/],
    [() => client.join("ABCD"), /join takes .* an object/],
    [() => client.join({ token: { jwt: "secret" } }), /"token" must be .*, not an object\.$/],
    [() => client.join({ alone: true, code: "ABCD" }), /"alone".*"code"/],
    [() => client.join({ local: true, code: "ABCD" }), /"local".*"code"/],
    [() => client.join({ create: false }), /"create".*"code"/],
    [() => client.rooms({ specs: game.spec }), /"specs".*"spec"/],
    [() => tickcli.create({ websocket: class {} }), /^create .*"websocket".*"WebSocket"/],
    [() => client.configure({ hub: 8080 }), /"hub" must be text/],
    [() => client.configure({ about: { titel: "A" } }), /"titel".*"title"/],
    [withSpec({ dropIn: true, min: 4 }), /min must be 1 with dropIn/],
    [withSpec({ cup: true, min: 1 }), /min must be 2 or more in a cup/],
    [withSpec({ cup: true, max: 1 }), /max must be 2 or more in a cup/],
    [withSpec({ seatNames: ["White"] }), /seatNames/],
    [withSpec({ version: {} }), /version must be text/],
    [() => room.shared.set({ a: 1 }, { snapp: true }), /"snapp".*"snap"/],
    [() => room.me.set({ x: 1 }, true), /me\.set takes .* an object/],
    [() => room.me.set(5), /me takes an object/],
    [() => room.start({ resume: "no" }), /"resume" must be true or false/],
    [() => room.gameOver({ winer: room.me.id }), /"winer".*"winner"/],
    [() => room.gameOver({ winner: room.me }), /"winner" must be a player's id/],
    [() => room.gameOver(1), /gameOver takes a winner's id/],
  ]) {
    await assert.rejects(async () => call(), { name: "TypeError", message }, `${message}`);
  }
  assert.deepEqual([client.room === room, room.shared, room.me.x], [true, {}, 0]);
});

test("a join gives up on a token that never comes, and the next one goes ahead", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const client = gameOn(t, hub).client();
  let joining;
  await new Promise((asked) => {
    joining = client.join({ token: () => never(asked()) });
  });
  t.mock.timers.tick(10_000);
  await assert.rejects(joining, { code: "denied", message: /token.*10 s/ });
  t.mock.timers.reset();
  assert.equal((await client.join()).signedIn, false);
});

describe("a token", { concurrency: true }, () => {
  const ann = (claims) => jwt({ sub: "ann", name: "Ann", ...claims });
  const joinsOf = (Spy) => Spy.sent.filter((data) => `${data}`.includes('"t":"join"')).map((data) => JSON.parse(data));

  test("may be a promise or a function, and null means a guest", async (t) => {
    const game = gameOn(t, hub);
    for (const token of [Promise.resolve(ann()), ann, async () => ann()]) {
      assert.equal((await game.client().join({ token })).me.name, "Ann");
      assert.equal((await game.join(null, { token })).me.name, "Ann");
    }
    for (const token of [null, () => null, async () => null]) {
      assert.equal((await game.client({ token: ann }).join({ token })).signedIn, false);
    }
  });

  test("that cannot be had denies the first join, before any dial", async (t) => {
    const Spy = spyingSocket();
    const client = gameOn(t, hub).client({ WebSocket: Spy });
    for (const [token, message] of [
      [failing(), /sign-in.*site is down/],
      [failing, /site is down/],
      [() => JSON.parse("{"), /JSON/],
      [() => ({ token: ann() }), /must be text/],
      [async () => {}, /undefined/],
      [() => "", /empty/],
      ["", /empty/],
    ]) {
      await assert.rejects(client.join({ token }), { code: "denied", message });
    }
    assert.equal(Spy.sockets.length, 0);
  });

  test("signs in a guest who joins the same room again, and a renewed one changes nothing", async (t) => {
    const client = gameOn(t, hub).client();
    const { code } = await client.join();
    const room = await client.join({ code, token: ann() });
    assert.deepEqual([room.code, room.signedIn], [code, true]);
    assert.equal(await client.join({ code, token: ann({ iat: 1 }) }), room);
  });

  test("is asked for at each redial, and no bad answer costs the seat", async (t) => {
    const Spy = spyingSocket();
    let source = ann;
    const room = await gameOn(t, hub).join(null, { token: () => source(), WebSocket: Spy });
    const { id } = room.me;
    const resumes = record(room, "resume");
    const renewed = ann({ iat: 1 });
    for (source of [async () => renewed, failing, never, () => null, () => "<html>", () => ann({ sub: "bo" })]) {
      Spy.sockets.at(-1).terminate();
      await until(() => resumes.splice(0).length || room.closed);
      assert.deepEqual([room.closed, room.me.id, joinsOf(Spy).at(-1).auth], [null, id, renewed], `${source}`);
    }
  });

  test("is waited for by a drop-in page, which never goes on as a guest", async (t) => {
    const Spy = spyingSocket();
    let asked = 0;
    const token = () => (++asked < 3 ? failing() : ann());
    const room = await gameOn(t, hub, { dropIn: true }).client({ token, WebSocket: Spy }).join({ local: true });
    await until(() => room.online);
    assert.deepEqual([room.me.name, joinsOf(Spy).length], ["Ann", 1]);
  });

  test("that has expired does not end a drop-in game while its source is down", async (t) => {
    const Spy = spyingSocket();
    const [first, renewed] = [ann(), ann({ iat: 1 })];
    // The hub is made to forget the seat, and to find the first token expired from then on.
    class Lapsing extends Spy {
      send(data) {
        if (Spy.sockets.length === 1 || !`${data}`.includes('"t":"join"')) return super.send(data);
        const join = JSON.parse(data);
        const auth = join.auth === first ? ann({ exp: 1 }) : join.auth;
        super.send(JSON.stringify({ ...join, auth, page: "a forgotten page", token: "none" }));
      }
    }
    const answers = [() => first, failing, failing];
    const token = () => answers.shift()?.() ?? renewed;
    const room = await gameOn(t, hub, { dropIn: true }).join(null, { token, WebSocket: Lapsing });
    const rejoins = record(room, "rejoin");
    Spy.sockets[0].terminate();
    await until(() => rejoins.length || room.closed);
    assert.deepEqual([room.closed, joinsOf(Spy).length, joinsOf(Spy).at(-1).auth], [null, 4, renewed]);
  });
});
