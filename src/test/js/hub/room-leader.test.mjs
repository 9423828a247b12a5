import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { continuedSave, gameOn } from "../support/clients.mjs";

let hub;
before(async () => {
  hub = await startHub();
});
after(() => hub.stop());

describe("the leader", { concurrency: true }, () => {
  test("a hidden creator still leads, while the first to arrive runs the rules", async (t) => {
    const game = gameOn(t, hub);
    const [creator] = await game.joinThrough(undefined, { delay: 40 });
    creator.setVisible(false);
    const [friend, other] = [await game.join(creator), await game.join(creator)];
    await until(() => friend.isHost && creator.players.length === 3);
    assert.deepEqual([creator.isLeader, friend.isLeader, other.leaderId], [true, false, creator.me.id]);

    assert.match((await friend.kick(creator.me.id)).reason, /Only the leader/);
    assert.match((await friend.setPrivate(true)).reason, /Only the leader/);
    await startMatch(creator, friend, other);
    assert.deepEqual([await creator.setPrivate(true), creator.isPrivate], [{ ok: true }, true]);
    assert.deepEqual([await creator.kick(friend.me.id), creator.players.length], [{ ok: true }, 2]);
    creator.leave();
    await until(() => other.isLeader);
    assert.equal(friend.closed.code, 4005);
  });

  test("changes that went into a dead link arrive after the resume, the last of each kind", async (t) => {
    const game = gameOn(t, hub, { teams: 2 });
    const [leader, proxy] = await game.joinThrough();
    const [guest, unwanted] = [await game.join(leader), await game.join(leader)];
    await guest.rename("Ann");
    const endSilence = proxy.silence();
    const verdicts = [leader.rename("Typo"), leader.rename("ann"), leader.chooseTeam(1), leader.setPrivate(true)];
    verdicts.push(leader.kick(unwanted.me.id));
    endSilence();

    assert.deepEqual(await Promise.all(verdicts), Array(5).fill({ ok: true }));
    const seen = () => [guest.players.map(({ name }) => name), guest.players[0].team, guest.isPrivate];
    await becomes(seen, [["ann 2", "Ann"], 1, true]);
  });

  test("a join can make a private room, or insist on one that is there", async (t) => {
    const game = gameOn(t, hub);
    const about = { title: "Maze", link: "https://games.example/maze/" };
    const hidden = await game.client({ about }).join({ private: true });
    const open = await game.join();
    assert.ok(hidden.isPrivate && !hidden.madeFromCode);
    await becomes(async () => (await game.client().rooms()).map(({ code }) => code), [open.code]);

    assert.equal((await game.client().join({ code: hidden.code, create: false })).code, hidden.code);
    await assert.rejects(game.client().join({ code: "NEVERWAS", create: false }), { code: "bad-code" });
    const game2 = { namespace: game.spec.namespace, version: "1", slot: "main", ...about };
    await assert.rejects(gameOn(t, hub).join(hidden), { code: "mismatch", game: game2 });
  });

  test("the clock of a room that a player makes after a match goes on from that match's", async (t) => {
    const client = gameOn(t, hub).client();
    let room = await client.join();
    await room.start();
    for (const how of [{ alone: true }, { local: true }, {}]) {
      await until(() => room.now > 0.5);
      const before = room.now;
      room = await client.join(how);
      assert.ok(room.now >= before, `${room.now} after ${before}`);
    }
  });

  test("a private drop-in world is not where strangers land", async (t) => {
    const game = gameOn(t, hub, { dropIn: true });
    const open = await game.join();
    const hidden = await game.client().join({ private: true });
    assert.deepEqual([hidden.isPrivate, hidden.code === open.code, (await game.join()).code], [true, false, open.code]);
  });

  test("clients that move to a new version meet under the same code", async (t) => {
    const game = gameOn(t, hub);
    const [first, second] = [game.client(), game.client()];
    const old = await first.join();
    await startMatch(old, await second.join({ code: old.code }));
    const next = { code: old.code, spec: { ...game.spec, version: "2" } };

    await assert.rejects(first.join(next), { code: "mismatch" });
    const rooms = [await second.join(next), await first.join(next)];
    assert.deepEqual(
      rooms.map((room) => [room.code, room.isLeader, room.players.length, room.match]),
      [false, true].map((leads) => [old.code, leads, 2, 0]),
    );
  });
});

describe("an old save", { concurrency: true }, () => {
  async function hostSavesIntoADeadLink(t) {
    const game = gameOn(t, hub);
    const [a, proxy] = await game.joinThrough();
    const b = await game.join(a);
    await startMatch(a, b);
    const endSilence = proxy.silence();
    proxy.set({ refusing: true });
    const verdicts = Promise.all([a.save({ level: 2 }), Promise.resolve().then(() => a.save({ level: 3 }))]);
    endSilence();
    await until(() => b.isHost);
    const comeBack = () => {
      proxy.set({ refusing: false });
      return verdicts;
    };
    return { a, b, comeBack };
  }

  test("does not overwrite what the next host saved", async (t) => {
    const { a, b, comeBack } = await hostSavesIntoADeadLink(t);
    assert.deepEqual(await b.save({ level: 9 }), { ok: true });
    b.leave();

    assert.ok((await comeBack()).every(({ ok, reason }) => !ok && reason));
    assert.deepEqual([a.isHost, a.unsaved, await continuedSave(a)], [true, null, { level: 9 }]);
  });

  test("does not overwrite the next host's own", async (t) => {
    const { a, b, comeBack } = await hostSavesIntoADeadLink(t);
    await b.start();
    assert.deepEqual(await b.save({ own: true }), { ok: true });
    b.setVisible(false);

    assert.ok((await comeBack()).every(({ ok }) => !ok));
    a.leave();
    await until(() => b.isLeader);
    assert.deepEqual(await continuedSave(b), { own: true });
  });

  test("is written after a drop in which nobody else hosted", async (t) => {
    const [a, proxy] = await gameOn(t, hub).joinThrough();
    await a.start();
    const endSilence = proxy.silence();
    const verdict = a.save({ level: 2 });
    endSilence();
    assert.deepEqual([await verdict, await continuedSave(a)], [{ ok: true }, { level: 2 }]);
  });

  test("is not what the leader continues right after another's result", async (t) => {
    const game = gameOn(t, hub);
    const leader = await game.join();
    leader.setVisible(false);
    const [host] = await game.joinThrough(leader, { delay: 100 });
    await until(() => host.isHost);
    await startMatch(leader, host);
    host.save({ level: 1 });
    await undefined;
    host.save({ level: 2 });
    host.gameOver();
    await until(() => leader.result);
    assert.deepEqual(await continuedSave(leader), { level: 2 });
  });

  test("that still waited its turn goes out before its host's tab is hidden", async (t) => {
    const game = gameOn(t, hub);
    const [a] = await game.joinThrough(undefined, { delay: 40 });
    await startMatch(a, await game.join(a));
    a.save({ level: 1 });
    await undefined;
    const newest = a.save({ level: 2 });
    a.setVisible(false);
    assert.deepEqual([await newest, await continuedSave(a)], [{ ok: true }, { level: 2 }]);
  });
});
