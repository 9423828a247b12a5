// What an author is told of a write or an option that would otherwise be lost. No page here is strict.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";
import { BARE_PAGE, inRoom, start, startHubWithBarePage, usePages } from "../support/play.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

/** Runs the text of each action as the rules. */
const game = () => ({
  multiplayer: { player: { x: [0, 9] } },
  setup: (g) => g.shared.set({ score: 1, deep: { list: [{ n: 1 }] } }),
  onAction: (g, from, _name, code) => new Function("g", "from", code)(g, from),
});
const STATE = { score: 1, deep: { list: [{ n: 1 }] } };

/** What each piece of code throws in the page. */
const thrownBy = (page, codes) =>
  page.evaluate(async (codes) => {
    const run = async (code) => new Function(`return ${code}`)();
    return Promise.all(codes.map((code) => run(code).then(() => "nothing", String)));
  }, codes);

async function assertThrown(page, cases) {
  const thrown = await thrownBy(
    page,
    cases.map(([code]) => code),
  );
  for (const [index, [code, message]] of cases.entries()) assert.match(thrown[index], message, code);
}

const act = (page, code) => page.evaluate(async (code) => (await g.act("run", code)).ok, code);

describe("in real play", () => {
  const site = usePages(() => startHubWithBarePage({}, ["--auth-key", keyFile()]));

  test("the stack of an error from deep in a write reaches the author's line", async () => {
    const [host] = await site.play(1, game);
    await act(host, "(function mine() { g.shared.set({ a: [{ b: [{ c: [{ d: [0 / 0] }] }] }] }); })()");
    await becomes(() => host.errors.length, 1);
    assert.match(host.errors.pop(), /d\[0\] is NaN.*at mine /s);
  });

  test("an assignment in the rules refuses the action and is shown, and the state stays plain", async () => {
    const [host, guest] = await site.play(2, game);
    const cases = [
      ["g.shared.score += 1", "shared.score"],
      ["g.shared.fresh = 1", "shared.fresh"],
      ["g.secrets[0] = 1", "secrets.0"],
      ["g.latest.shared.other = 1", "shared.other"],
      ["g.shared = {}", "g.shared"],
      ["g.player(from).x++", "player.x"],
      ["g.me.undeclared = 1", "me.undeclared"],
    ];
    for (const [code] of cases) assert.equal(await act(guest, code), false, code);
    await host
      .getByText(/onAction: .* cannot be assigned/)
      .first()
      .waitFor();
    const named = () => host.errors.map((error) => /(\S+) cannot be assigned.*set\(/.exec(error)?.[1]);
    await becomes(
      named,
      cases.map(([, path]) => path),
    );
    host.errors.length = 0;

    const copying = `g.fx("all", [g.shared, g.me, g.players]);
      g.shared.set(g.replace(g.shared));
      const alike = Object.assign(Object.create(Object.getPrototypeOf(g.shared)), g.shared);
      window.copies = [structuredClone(g.shared), { ...g.shared }, alike];
      return Object.isFrozen(g.shared) && g.shared instanceof Object && g.shared.missing === undefined;`;
    assert.equal(await act(guest, copying), true);
    assert.deepEqual(await host.evaluate(() => copies), [STATE, STATE, STATE]);
    assert.ok(await host.evaluate(() => Object.getPrototypeOf(g.shared) === Object.prototype));
    await assertThrown(guest, [
      ["g.shared.score = 2", /shared\.score cannot/],
      ["g.latest.shared = {}", /g\.shared\.set/],
    ]);
  });

  test("a wrong option of a call on g is named", async () => {
    const [page] = await site.play(1, game);
    await assertThrown(page, [
      ["g.ask({ lable: 'A' })", /"lable".*"label"/],
      ["g.ask('Your word')", /g\.ask takes .* an object/],
      ["g.sound('coin', { volum: 1 })", /"volum".*"volume"/],
      ["g.sound({ frequency: 200 })", /"frequency".*"freq"/],
      ["g.sound({ type: 'saw' })", /"type" must be one of .*sawtooth/],
      ["g.shoot({ x: 1, y: 1, lifetime: 1 })", /"lifetime".*"life"/],
      ["g.shoot({ x: 1 })", /"y" must be/],
      ["g.shoot({ ...g.me, y: 1 })", /^nothing$/],
      ["g.shoot({ ...g.shots[0], vx: 5 })", /^nothing$/],
      ["g.spawnNear({ gapp: 1 })", /"gapp".*"gap"/],
      ["g.spawnNear({ x: 5 })", /"x" must be \[low, high\]/],
      ["g.spawnNear({ z: [0, 1] })", /"z" must be .*"keys"/],
      ["g.spawnNear({ keys: ['u', 'z'], u: [0, 1], z: [0, 1] })", /^nothing$/],
      ["g.gameOver({ message: 'A' })", /no option "message"/],
    ]);
  });

  test("Game names options that cannot go together, and takes a function as its token", async () => {
    const page = await site.open(`${site.hub.url}/games/bare/`);
    await assertThrown(page, [
      ["Game({ save: true, multiplayer: { dropIn: true } })", /"save".*dropIn/],
      ["Game({ multiplayer: { dropIn: true, min: 4 } })", /min must be 1 with dropIn/],
      ["Game({ multiplayer: { version: '2' } })", /"version" goes beside/],
      ["Game({ size: [4, 3], aspect: 2 })", /"aspect".*"size"/],
      ["Game({ token: '' })", /"token" must be/],
      ["Game({ token: 7 })", /"token" must be/],
      [`void Game({ token: async () => "${jwt({ sub: "ann", name: "Ann" })}" })`, /^nothing$/],
    ]);
    await inRoom(page);
    assert.equal(await page.evaluate(() => tickcli.room.me.name), "Ann");
  });

  test("a token that cannot be had is shown, and no game begins without it", async () => {
    const failing = () => ({
      token: () => Promise.reject(new Error("The site is down.")),
      multiplayer: { dropIn: true },
    });
    const page = await site.open(`${site.hub.url}/games/bare/`, { game: failing });
    await page
      .getByText(/sign-in.*The site is down/)
      .first()
      .waitFor();
    assert.equal(await page.evaluate(() => tickcli.room), null);
  });
});

describe("under dev", () => {
  const folder = tempFolder();
  writeFileSync(join(folder, "index.html"), BARE_PAGE);
  const site = usePages(() => startHub({ args: ["dev", folder] }));

  test("an assignment or a delete throws at any depth, and the state can still be cloned", async () => {
    const host = await site.enter(`${site.hub.url}/games/dev/`, { game });
    const guest = await site.enter(host.url(), { game });
    await start(host, guest);
    assert.equal(await act(guest, "g.shared.deep.list[0].n++"), false);
    assert.match(host.errors.splice(0).join(), /shared\.deep\.list\[0\]\.n cannot .*shared\.set/);
    const giving = "g.secrets.set({ [from]: { hand: g.shared.deep.list } }); g.shared.set(g.replace(g.shared))";
    assert.equal(await act(guest, giving), true);
    await assertThrown(guest, [
      ["g.shared.fresh = 1", /shared\.fresh cannot/],
      ["delete g.shared.deep.list", /shared\.deep\.list cannot/],
      ["g.shared.deep.list.length = 0", /shared\.deep\.list\[length\] cannot/],
      ["g.me.secret.hand.push(1)", /me\.secret\.hand\[1\] cannot .*secrets\.set/],
      ["g.me.undeclared = 1", /me\.undeclared cannot/],
      ["g.players[0].x = 1", /player\.x cannot/],
      ["(g.spawn('rock', { data: { n: 1 } }), g.things[0].data.n = 2)", /thing\.data\.n cannot .*change/],
      ["g.players.reverse()", /^nothing$/],
    ]);
    const copies = await guest.evaluate(async () => {
      const { port1, port2 } = new MessageChannel();
      port1.postMessage({ inside: new Map([[1, g.shared]]) });
      const { data } = await new Promise((heard) => Object.assign(port2, { onmessage: heard }));
      return [structuredClone(g.shared), data.inside.get(1), JSON.parse(JSON.stringify(g.shared))];
    });
    assert.deepEqual(copies, [STATE, STATE, STATE]);
    assert.ok(await guest.evaluate(() => Object.isFrozen(g.shared.deep) && g.players.includes(g.me)));
  });
});
