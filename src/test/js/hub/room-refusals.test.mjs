import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn, record } from "../support/clients.mjs";

let hub;
const reported = [];
before(async () => {
  hub = await startHub();
  globalThis.reportError = (error) => reported.push(error.message);
});
after(() => hub.stop());

async function shop(t) {
  const game = gameOn(t, hub);
  const host = await game.join();
  const [guest] = await game.joinThrough(host, { delay: 40 });
  await startMatch(host, guest);
  host.shared.set({ gold: 10 });
  return [host, guest];
}

const stateOf = (room) => ({
  shared: { ...room.shared },
  secret: room.me.secret,
  xs: room.players.map(({ x }) => x),
  things: room.things.map(({ kind, size }) => `${kind} ${size}`).sort(),
  started: room.started,
});

for (const [how, refuse] of Object.entries({
  "returns false": () => false,
  throws: () => assert.fail("no such item"),
  "returns a promise": () => Promise.resolve(true),
})) {
  test(`an action that ${how} leaves nothing behind, and takes nothing else along`, async (t) => {
    const [host, guest] = await shop(t);
    const [changed, taken] = [host.spawn("chest", { size: 1 }), host.spawn("coin", { size: 1 })];
    await until(() => guest.things.length === 2);
    const effects = record(guest, "fx");
    const names = [];
    let promised;
    host.onAction = (from, name) => {
      names.push(name);
      if (name === "earn") {
        host.fx("earned");
        host.save({ gold: host.shared.gold + 1 });
        return host.shared.set({ gold: host.shared.gold + 1 });
      }
      host.shared.set({ gold: 0, x: 5 }, { snap: true });
      host.secrets.set({ [from]: "sword" });
      host.notes.set({ sold: true });
      host.me.set({ x: 9 });
      host.fx("bought");
      host.change(changed, { size: 2 });
      host.spawn("receipt");
      promised = [host.remove(taken), host.save({ gold: 0 }), host.act("nested")];
      host.gameOver(from);
      return refuse();
    };

    const verdicts = await Promise.all([guest.act("earn"), guest.act("buy")]);
    assert.deepEqual(
      [...verdicts, ...(await Promise.all(promised))].map(({ ok }) => ok),
      [true, false, false, false, false],
    );
    await host.hasSave();
    const expected = {
      shared: { gold: 11 },
      secret: undefined,
      xs: [0, 0],
      things: ["chest 1", "coin 1"],
      started: true,
    };
    host.fx("last");
    await until(() => effects.length >= 2);
    assert.deepEqual([stateOf(host), stateOf(guest), { ...host.notes }], [expected, expected, {}]);
    assert.deepEqual(
      [effects.map(([, name]) => name), names],
      [
        ["earned", "last"],
        ["earn", "buy"],
      ],
    );
    assert.deepEqual(await guest.remove(taken), { ok: true });
    await host.start({ resume: true });
    assert.deepEqual(host.saved, { gold: 11 });
  });
}

test("an async onAction is refused with the reason, and writes nothing later", async (t) => {
  const [host, guest] = await shop(t);
  let ran = false;
  host.onAction = async () => {
    ran = true;
  };
  const { ok, reason } = await guest.act("buy");
  assert.deepEqual([ok, ran, reported.at(-1)], [false, false, reason]);
  assert.match(reason, /async.*promise/);
});

test("what a refused action wrote does not count against the limit", async (t) => {
  const [host, guest] = await shop(t);
  const large = "x".repeat(300_000);
  host.onAction = (_from, name) => {
    host.shared.set({ [name]: large });
    return name === "kept";
  };
  assert.deepEqual([await guest.act("refused"), await guest.act("kept")], [{ ok: false }, { ok: true }]);
  await becomes(() => Object.keys(guest.shared), ["gold", "kept"]);
});
