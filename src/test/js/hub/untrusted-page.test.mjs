// What a page that ignores the SDK can do to real clients in its room.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, countActions, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { every, gameOn, record } from "../support/clients.mjs";
import { FIELDS, rawPage, section } from "../support/raw-page.mjs";

let hub;
before(async () => {
  hub = await startHub();
});
after(() => hub.kill());

/** A match with an honest host, and a way to add pages that are not. */
async function stage(t, options = {}) {
  const game = gameOn(t, hub, { player: FIELDS, ...options });
  const host = await game.join();
  countActions(host);
  await startMatch(host);
  return { game, host, stranger: (more) => rawPage(t, hub, { spec: game.spec, code: host.code, ...more }) };
}

describe("a page that ignores the SDK", { concurrency: true }, () => {
  test("does nothing that is the host's", async (t) => {
    const { host, stranger } = await stage(t);
    assert.equal((await host.save({ mine: true })).ok, true);
    const page = await stranger();
    page.write(section.shared({ won: 1 }), section.secrets({ a: 1 }), section.verdict(1, 5), section.over({}));
    page.say({ t: "kick", player: host.me.id });
    page.say({ t: "private", on: true });
    assert.equal((await page.ask({ t: "start", match: 1 })).ok, false);
    assert.equal((await page.ask({ save: "theirs" })).ok, false);
    assert.equal((await page.ask({ t: "peek" })).found, false);
    assert.deepEqual(await host.act("count"), { ok: true });
    assert.deepEqual([{ ...host.shared }, { ...host.secrets }], [{ count: 1 }, {}]);
    assert.deepEqual([host.phase, host.match, host.isPrivate], ["playing", 1, false]);
  });

  test("as a watcher neither acts, nor spawns, nor gets a seat", async (t) => {
    const { host, stranger } = await stage(t, { seats: 1 });
    const page = await stranger({ id: host.me.id, token: host.me.id, seat: 0 });
    page.act(1, null);
    page.write(section.thing("t", { kind: "shot" }));
    assert.equal(await page.fate(), "open");
    await host.act("count");
    assert.deepEqual([host.shared.count, host.things, host.seats], [1, [], [host.me.id]]);
    assert.equal(host.players.length, 2);
  });

  test("cannot list a private room", async (t) => {
    const { game, host, stranger } = await stage(t);
    host.setPrivate(true);
    await until(() => host.isPrivate);
    const page = await stranger({ code: undefined });
    const listed = async () => (await page.ask({ t: "rooms", spec: game.spec, private: true })).rooms;
    await becomes(async () => (await listed())?.map(({ code }) => code), [page.room.code]);
  });

  test("is closed for values that would harm others, who never get them", async (t) => {
    const { host, stranger } = await stage(t, { max: 16 });
    const effects = record(host, "fx");
    const polluting = JSON.parse('{"__proto__": {"polluted": true}}');
    for (const offence of [
      section.effect("fx", polluting),
      section.effect("fx", NaN),
      section.fields({ x: Infinity }),
      section.snapped(polluting, { x: 1 }),
      section.thing("t", { kind: "k", x: "far" }),
      section.over({ text: { length: 1 } }),
      section.over({ winner: "a", extra: 1 }),
    ]) {
      const page = await stranger();
      page.write(offence);
      assert.match(await page.fate(), /^4001/);
    }
    await host.act("count");
    assert.deepEqual([effects, host.things, {}.polluted], [[], [], undefined]);
  });

  test("cannot pass as another through its fields or its things", async (t) => {
    const { host, stranger } = await stage(t);
    const page = await stranger({ name: "<img src=x>\u202e" });
    page.write(section.thing("fast", { kind: "k", vx: 1.7e308 }));
    page.write(section.thing("t", { kind: "k", id: "other", owner: host.me.id }));
    await until(() => host.things.length);
    const { id } = host.players[1];
    page.write(section.fields({ x: 5, id: host.me.id, name: "Host", seat: 0 }));
    await page.fate();
    await host.act("count");
    assert.deepEqual(
      host.things.map((thing) => [thing.id, thing.owner]),
      [["t", id]],
    );
    assert.deepEqual([host.players[1].id, host.players[1].name, host.me.x], [id, "<img src=x>", 0]);
  });

  test("cannot make others draw at a place that is not finite, whatever its masks", async (t) => {
    const { host, stranger } = await stage(t);
    const page = await stranger();
    const drawn = [];
    every(t, 5, () => drawn.push(host.eased().players[1]?.x ?? 0));
    for (const [i, mask] of [false, 7, "x", [true], { x: { x: null } }, { constructor: true }, null, {}].entries()) {
      const x = i % 2 ? 1.7e308 : -1.7e308;
      page.write(section.snapped(mask, { x }, Math.round(host.now * 10)));
      await until(() => host.players[1]?.x === x);
    }
    await until(() => drawn.at(-1) === 1.7e308);
    assert.ok(drawn.every(Number.isFinite));
  });
});
