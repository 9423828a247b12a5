// What profiles cost: a join, an action and a page's own write, each beside the same without, and rewards a second.
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import { startMatch, tickcli } from "../tools/harness/clients.mjs";
import { gamesFolder } from "../tools/harness/games.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { socketOf } from "../tools/harness/spending.mjs";
import { benchmark } from "./parts/command.mjs";
import { onEachDatabase } from "./parts/databases.mjs";
import { rateOf, timesOf } from "./parts/figures.mjs";

const PAUSE_MS = 20;
const THROUGHPUT_SECONDS = 5;
const LARGE = Object.fromEntries(Array.from({ length: 1700 }, (_, n) => [`item${n}`, { level: n, own: true }]));

function onAction(g, from, name) {
  g.shared.set({ count: (g.shared.count ?? 0) + 1 });
  if (name === "fill") g.setProfile(from, { large });
  if (name === "earn" || name === "score") g.setProfile(from, { coins: (g.profile(from).coins ?? 0) + 1 });
  if (name === "score") g.score("wins", from, 1);
}

const games = gamesFolder({
  "plain/referee.js": `Game({ namespace: "plain", onAction() {} });`,
  "keeps/referee.js": `const large = ${JSON.stringify(LARGE)};
    Game({ namespace: "keeps", boards: { wins: { keep: "sum" } }, onAction: ${onAction} });`,
});

async function measure(db, { times, rooms }, flaws) {
  const hub = await startHub({ jvm: [], args: ["--games", games, "--db", db] });
  const newcomer = (namespace, code) => tickcli.create({ hub: hub.url, WebSocket }).join({ spec: { namespace }, code });
  const playing = async (room) => {
    await startMatch(room);
    return room;
  };
  const expectOk = async (verdict) => (await verdict).ok || flaws.add("a write was refused");
  const time = (work, count = times) => timesOf(work, count, PAUSE_MS);

  const ms = {};
  for (const [name, namespace] of [
    ["Join a match without profiles", "plain"],
    ["Join a match with profiles", "keeps"],
  ]) {
    const host = await playing(await newcomer(namespace));
    ms[name] = await time(async () => (await newcomer(namespace, host.code)).leave());
    host.leave();
  }
  const [room, hosted] = [await playing(await newcomer("keeps")), await newcomer(randomUUID())];
  ms["Plain action"] = await time(() => expectOk(room.act("count")));
  ms["Action that earns"] = await time(() => expectOk(room.act("earn")));
  ms["Action that earns and scores"] = await time(() => expectOk(room.act("score")));
  ms["A page's own write"] = await time((coins) => expectOk(hosted.setProfile(hosted.me.id, { coins })));
  await Promise.all([room.act("fill"), hosted.setProfile(hosted.me.id, { large: LARGE })].map(expectOk));
  ms["Action that earns, 60 KB profile"] = await time(() => expectOk(room.act("earn")));
  ms["A page's own write, 60 KB profile"] = await time((coins) => expectOk(hosted.setProfile(hosted.me.id, { coins })));

  const secret = randomUUID();
  const tabs = [];
  while (tabs.length < 2) {
    const client = tickcli.create({ hub: hub.url, WebSocket: socketOf(secret, WebSocket) });
    tabs.push(await playing(await client.join({ spec: { namespace: "keeps" } })));
  }
  ms["Action that earns, in two rooms by turns"] = await time((turn) => expectOk(tabs[turn & 1].act("earn")), 20);

  const busy = [];
  while (busy.length < rooms) busy.push(await playing(await newcomer("keeps")));
  const perSecond = {};
  for (const action of ["count", "earn", "score"]) {
    perSecond[action] = await rateOf(busy, (each) => expectOk(each.act(action)), THROUGHPUT_SECONDS);
  }
  for (const each of [room, hosted, ...tabs, ...busy]) each.leave();
  await hub.kill();
  return { ms, perSecond };
}

await benchmark({ times: 200, rooms: 100 }, async (options) => {
  const flaws = new Set();
  const runs = await onEachDatabase((url) => measure(url, options, flaws));
  for (const name of Object.keys(runs)) {
    console.log(`Milliseconds on ${name}:`);
    console.table(runs[name].ms);
    console.log(`Actions a second, one at a time in each of ${options.rooms} rooms:`, runs[name].perSecond);
  }
  return { runs, flaws: [...flaws] };
});
