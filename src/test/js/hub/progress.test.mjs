// Profiles and boards on one hub whose database works.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, describe, test } from "node:test";
import { becomes, sleep, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { accepted, BANK_FILES, BANK_WITH_BOTS, guest, inAction, inStep, plain, times } from "../support/bank.mjs";
import { killReferee } from "../support/refereed.mjs";

let hub;
before(async () => {
  hub = await startHub({ args: ["--games", gamesFolder(BANK_FILES)] });
});
after(() => hub.stop());

const door = () => ({ hub: hub.url });
const own = (room) => plain(room.profile(room.me.id));

describe("without a referee", () => {
  const newGame = () => ({ namespace: randomUUID() });

  test("a guest keeps a profile, which is there as the next join resolves", async (t) => {
    const spec = newGame();
    const host = await guest(t, door, spec).join();
    const ann = guest(t, door, spec);
    const room = await ann.join({ code: host.code });
    const { id } = room.me;
    assert.deepEqual(own(room), {});

    const stored = room.setProfile(id, { coins: 3, bag: { rope: 1, map: [1, null] }, gone: true });
    assert.equal(room.profile(id).coins, 3);
    assert.deepEqual(plain(await stored), { ok: true });
    room.setProfile(id, { bag: { lamp: 2 }, gone: null });
    await room.earn(id, { coins: 2 });
    const expected = { coins: 5, bag: { rope: 1, map: [1, null], lamp: 2 } };
    assert.deepEqual([await ann.profile(), own(await ann.join())], [expected, expected]);

    await room.setProfile(id, { bag: tickcli.replace({ key: 1 }) });
    assert.deepEqual(await ann.profile(), { coins: 5, bag: { key: 1 } });
    assert.deepEqual(await guest(t, door, newGame()).profile(), {});

    await room.setProfile(id, { coins: {}, bag: { key: tickcli.replace({}) }, pets: {} });
    assert.deepEqual(await ann.profile(), { coins: 5, bag: { key: {} }, pets: {} }, "{} only makes what is missing");
  });

  test("the host neither reads nor writes another's, and nobody scores", async (t) => {
    const spec = newGame();
    const [bob, ann] = [guest(t, door, spec), guest(t, door, spec)];
    const host = await bob.join();
    const room = await ann.join({ code: host.code });
    await room.setProfile(room.me.id, { coins: 1 });

    assert.deepEqual(plain(host.profile(room.me.id)), {});
    assert.equal((await host.setProfile(room.me.id, { coins: 9 })).ok, false);
    assert.equal((await host.score("best", host.me.id, 9)).ok, false);
    assert.deepEqual([await ann.profile(), await bob.profile()], [{ coins: 1 }, {}]);
    assert.deepEqual(await bob.board("best"), { rows: [], me: null });
  });

  test("two tabs' writes merge, and a last write before leaving counts", async (t) => {
    const ann = guest(t, door, newGame());
    const [one, two] = [await ann.join(), await ann.join()];
    await Promise.all([one.setProfile(one.me.id, { stats: { a: 1 } }), two.setProfile(two.me.id, { stats: { b: 2 } })]);
    one.setProfile(one.me.id, { first: true });
    await sleep(0);
    one.setProfile(one.me.id, { last: true });
    one.leave();
    await becomes(ann.profile, { stats: { a: 1, b: 2 }, first: true, last: true });
  });

  test("a tab that comes back into view has what another has earned meanwhile", async (t) => {
    const ann = guest(t, door, newGame());
    const [one, two] = [await ann.join(), await ann.join()];
    one.setVisible(false);
    await two.earn(two.me.id, { coins: 50 });
    one.setVisible(true);
    await becomes(() => own(one), { coins: 50 });
  });

  test("64 KB fit, and more, or what is not JSON, is refused with the cause", async (t) => {
    const ann = guest(t, door, newGame());
    const room = await ann.join();
    const text = "x".repeat(64 * 1024 - '{"text":""}'.length);
    assert.equal((await room.setProfile(room.me.id, { text })).ok, true);
    assert.match((await room.setProfile(room.me.id, { more: 1 })).reason, /64 KB/);
    assert.match((await room.setProfile(room.me.id, { text: Number.NaN })).reason, /profile\.text is NaN/);
    assert.match((await room.earn(room.me.id, { text: 1 })).reason, /profile\.text has to be a number/);
    assert.deepEqual([own(room), await ann.profile()], [{ text }, { text }]);
  });

  test("writes outlast a cut link, and those of a refused action are taken back", async (t) => {
    const proxy = await startProxy(hub, { delay: 30 });
    t.after(() => proxy.close());
    const ann = guest(t, door, newGame());
    const room = await ann.join({}, { hub: proxy.url });
    await startMatch(room);
    const first = room.earn(room.me.id, { coins: 1 });
    await sleep(10);
    proxy.cut();
    assert.equal(accepted(await Promise.all([first, room.earn(room.me.id, { coins: 1 })])), 2);

    room.onAction = (from) => room.earn(from, { coins: 10 }) && false;
    assert.equal((await room.act("steal")).ok, false);
    await room.setProfile(room.me.id, { done: true });
    assert.deepEqual([own(room), await ann.profile()], Array(2).fill({ coins: 2, done: true }));
  });

  test("with no hub it is kept in the page", async (t) => {
    const ann = guest(t, door, newGame());
    const room = await ann.join({ local: true });
    assert.deepEqual(plain(await room.earn(room.me.id, { coins: 4 })), { ok: true });
    assert.deepEqual([own(await ann.join({ local: true })), await ann.profile()], [{ coins: 4 }, {}]);
  });
});

describe("with a referee", () => {
  test("an action's reward is on disk and on its page by its verdict, and is there for setup and onJoin", async (t) => {
    const ann = guest(t, door);
    const room = await ann.play();
    assert.equal((await room.act("work")).ok, true);
    assert.deepEqual(
      [own(room), await ann.profile(), (await ann.board("work")).me.value],
      [{ coins: 1 }, { coins: 1 }, 1],
    );
    room.leave();

    const again = await ann.play();
    const { id } = again.me;
    assert.deepEqual(plain([again.shared.atSetup[id], again.shared.greeted[id]]), [{ coins: 1 }, { coins: 1 }]);
    again.leave();
    const running = await guest(t, door).play();
    await ann.join({ code: running.code });
    await becomes(() => plain(running.shared.greeted)[id], { coins: 1 });
    assert.deepEqual(plain(running.profile(id)), {});
  });

  test("a page cannot write, and a refused or failing action leaves nothing", async (t) => {
    const ann = guest(t, door);
    const room = await ann.play();
    assert.equal((await room.setProfile(room.me.id, { coins: 99 })).ok, false);
    const refusing = (g, id) => g.earn(id, { coins: 5 }) && g.score("work", id, 5) && false;
    assert.deepEqual(await inAction(room, refusing), { ok: false });
    const tooLarge = (g, id) => {
      g.shared.set({ paid: true });
      g.score("work", id, 5);
      g.setProfile(id, { text: "x".repeat(70_000) });
    };
    assert.match((await inAction(room, tooLarge)).reason, /cannot be stored/);
    const misspelt = (g, id) => {
      g.earn(id, { coins: 5 });
      g.score("typo", id, 1).then(({ reason }) => Object.assign(globalThis, { reason }));
    };
    assert.equal((await inAction(room, misspelt)).ok, false);
    await inAction(room, (g) => g.shared.set({ reason: globalThis.reason }));
    assert.match(room.shared.reason, /"typo" is not among the game's boards/);
    await room.act("work");
    assert.deepEqual([room.shared.paid, await ann.profile()], [undefined, { coins: 1 }]);
    assert.equal((await ann.board("work")).me.value, 1);
    assert.match(hub.output(), /A referee threw.*the limit is 64 KB/);
  });

  test("the rules' promise resolves once it is on disk, and a large profile reaches its page by patches", async (t) => {
    const ann = guest(t, door);
    const room = await ann.play();
    await inStep(room, (g, id) => {
      g.setProfile(id, { text: "x".repeat(60_000), bag: { a: 1, b: 2 } }).then((verdict) => {
        globalThis.verdict = verdict;
      });
    });
    await until(async () => (await inAction(room, () => globalThis.verdict?.ok === true)).ok);
    await inAction(room, (g, id) => void g.setProfile(id, { bag: g.replace({ c: 3 }) }));
    assert.deepEqual([own(room).bag, own(room)], [{ c: 3 }, await ann.profile()]);
    await inAction(room, (g, id) => void g.setProfile(id, { bag: { c: g.replace({}) } }));
    assert.deepEqual([own(room).bag, own(room)], [{ c: {} }, await ann.profile()]);
  });

  test("a result's scores are on the board when the result is told, and a bot has none", async (t) => {
    const ann = guest(t, door, BANK_WITH_BOTS);
    const room = await ann.play();
    await room.rename("<b>Ann</b>");
    const asked = new Promise((done) => room.on("over", () => done(ann.board("lap"))));
    await room.act(
      "inStep",
      `${(g) => {
        for (const { id } of g.players) for (const lap of [12.5, 11.25, 13]) g.score("lap", id, lap);
        g.gameOver();
      }}`,
    );
    const me = { rank: 1, name: "<b>Ann</b>", value: 11.25, you: true };
    assert.deepEqual(await asked, { rows: [me], me });
  });

  test("onLeave's write counts, for the last player too, whose code is free at once", async (t) => {
    const ann = guest(t, door);
    const room = await ann.play();
    await inAction(room, (g, id) => void g.setProfile(id, { countsLeaves: true }));
    const tab = await ann.join({ code: room.code });
    await until(() => room.shared.greeted[tab.me.id]);
    tab.leave();
    await becomes(() => own(room).leaves, 1);
    room.leave();
    await becomes(async () => (await ann.profile()).leaves, 2);
    const next = await ann.join({ code: room.code });
    assert.deepEqual([next.phase, next.players.length], ["lobby", 1]);
  });

  test("one person in three rooms spends each coin once, and earns all", async (t) => {
    const ann = guest(t, door);
    const rooms = [await ann.play(), await ann.play(), await ann.join()];
    await inAction(rooms[0], (g, id) => void g.earn(id, { coins: 10 }));
    const purchases = await times(30, (index) => sleep(20 * index).then(() => rooms[index % 3].act("buy")));
    assert.equal(accepted(purchases), 10);
    assert.equal(
      rooms.reduce((sum, room) => sum + (room.shared.bought ?? 0), 0),
      10,
    );
    assert.ok(rooms.filter((room) => room.shared.bought).length > 1);

    const shifts = await times(60, (index) => sleep(10 * index).then(() => rooms[index % 3].act("work")));
    assert.deepEqual([accepted(shifts), await ann.profile()], [60, { coins: 60, items: 10 }]);
    assert.deepEqual(
      rooms.map((room) => room.shared.worked),
      [20, 20, 20],
    );
    await becomes(() => rooms.map(own), Array(3).fill({ coins: 60, items: 10 }));
    assert.doesNotMatch(hub.output(), /has to wait/);
  });

  test("steps in two rooms add their rewards up, and cannot both spend the last coin", async (t) => {
    const ann = guest(t, door);
    const rooms = [await ann.play(), await ann.play()];
    const inBoth = (run) => Promise.all(rooms.map((room) => inStep(room, run)));
    await inAction(rooms[0], (g, id) => void g.setProfile(id, { coins: 1, goals: 0 }));
    for (let round = 0; round < 5; round++)
      await inBoth((g, id) => g.setProfile(id, { goals: (g.profile(id).goals ?? 0) + 1 }));
    await becomes(() => rooms.map(own), Array(2).fill({ coins: 1, goals: 10 }));

    await inBoth("buy");
    await becomes(ann.profile, { coins: 0, goals: 10, items: 1 });
    assert.deepEqual(rooms.map((room) => room.shared.bought ?? 0).sort(), [0, 1]);
  });

  test("a gift for newcomers is given once, and what is assigned is not added up, in rooms that step together", async (t) => {
    const ann = guest(t, door);
    const rooms = [await ann.play(), await ann.play(), await ann.play()];
    const welcome = (g, id) => {
      const { day, coins = 0 } = g.profile(id);
      if (day !== 7) g.setProfile(id, { day: 7, level: 1, coins: coins + 100 });
    };
    await Promise.all(rooms.map((room) => inStep(room, welcome)));
    await becomes(() => rooms.map(own), Array(3).fill({ day: 7, level: 1, coins: 100 }));
  });

  test("two rooms whose steps each need both people's profiles do not wait for each other", async (t) => {
    const people = [guest(t, door), guest(t, door)];
    const rooms = [];
    for (const [index, person] of people.entries()) rooms[index] = await person.play();
    for (const [index, person] of people.entries()) await person.join({ code: rooms[1 - index].code });
    const payAll = (g) => {
      for (const { id } of g.players) g.setProfile(id, { pay: (g.profile(id).pay ?? 0) + 1 });
    };
    for (let round = 0; round < 3; round++) await Promise.all(rooms.map((room) => inStep(room, payAll)));
    for (const person of people) await becomes(person.profile, { pay: 6 });
  });

  test("charging someone who has left keeps the script's variables, and a refused action starts no match", async (t) => {
    const [ann, bob] = [guest(t, door), guest(t, door)];
    const room = await ann.play();
    const quitter = await bob.join({ code: room.code });
    await inAction(quitter, (g, id) => {
      globalThis.quitter = id;
      g.setProfile(id, { rating: 1000 });
    });
    quitter.leave();
    await bob.play();
    await inStep(room, (g) => g.setProfile(globalThis.quitter, { rating: g.profile(globalThis.quitter).rating - 10 }));
    await becomes(bob.profile, { rating: 990 });
    assert.equal((await inAction(room, () => !!globalThis.quitter)).ok, true);

    await inAction(room, (g) => !g.room.start().catch(() => {}));
    await room.act("ping");
    assert.equal(room.match, 1);
  });

  test("each reward counts once while the referee is killed again and again", async (t) => {
    const ann = guest(t, door);
    const room = await ann.play();
    const shifts = times(200, (index) => sleep(10 * index).then(() => room.act("work")));
    for (let kills = 0; kills < 3; kills++) {
      const before = room.shared.worked ?? 0;
      await until(() => room.shared.worked > before || before === 200);
      await killReferee(hub, "bank");
      await room.act("ping");
    }
    assert.equal(accepted(await shifts), 200);
    assert.deepEqual([room.shared.worked, await ann.profile()], [200, { coins: 200 }]);
    assert.equal((await ann.board("work")).me.value, 200);
  });
});
