// People who play the refereed examples without a browser. One name is one person, in however many tabs.
import assert from "node:assert/strict";
import { WebSocket } from "ws";
import { tickcli, until } from "../../../../tools/harness/clients.mjs";
import { exampleGame, openPage } from "../../../../tools/harness/screenless-page.mjs";
import { rawPage } from "./raw-page.mjs";
import { jwt } from "./tokens.mjs";

const GAMES = Object.fromEntries(["kickoff", "rally", "skirmish"].map((name) => [name, exampleGame(name)]));

const tokenOf = (name) => jwt({ sub: name, name });
const clientOf = (hub, name) => tickcli.create({ hub: hub.url, WebSocket, token: tokenOf(name) });

export const profileOf = (hub, namespace, name) => clientOf(hub, name).profile({ spec: { namespace } });

/** That person's value on the game's board, or undefined. */
export async function scoreOf(hub, namespace, name) {
  const [board] = Object.keys(GAMES[namespace].boards);
  return (await clientOf(hub, name).board(board, { spec: { namespace } })).me?.value;
}

/** A page that gives the input of its `play(g)` in each step, once a test has given it that. `beside` is in the room to join. */
export async function tabOf(t, hub, game, name, beside) {
  const tab = { effects: [] };
  const options = {
    ...GAMES[game],
    update: (g) => g.input(tab.play?.(g) ?? {}),
    frame: undefined,
    onFx: (_g, ...effect) => tab.effects.push(effect),
  };
  const door = { hub: hub.url, token: tokenOf(name) };
  Object.assign(tab, await openPage(options, { door, hz: 20, code: beside?.room.code }));
  t.after(() => [tab.room.leave(), assert.deepEqual(tab.errors, [])]);
  return tab;
}

/** A page that ignores the game's code and the SDK. `seen()` is its player, as the tab beside it has that. */
export async function forgerOf(t, hub, game, name, beside) {
  const declared = JSON.stringify({ ...GAMES[game].multiplayer, quick: undefined }, (_key, value) =>
    typeof value === "function" ? value.name.toLowerCase() : value,
  );
  const spec = { namespace: game, ...JSON.parse(declared) };
  const page = await rawPage(t, hub, { spec, code: beside.room.code, auth: tokenOf(name) });
  assert.equal(page.closed, null);
  const seen = () => beside.room.players.find((player) => player.name === name);
  await until(seen);
  return Object.assign(page, { seen });
}

/** The first tab starts a match, and its countdown runs out. */
export async function play(first, ...others) {
  await first.room.start();
  await until(() =>
    [first, ...others].every(({ g, room }) => g.match && room.loop.isReady(g.me.id) && g.now > g.startsAt),
  );
}
