// Roomhub as a contender: see standard-run.mjs.
import { WebSocket } from "ws";
import { countActions, sleep, startMatch, tickcli, until } from "../../tools/harness/clients.mjs";
import { startCluster, startHub } from "../../tools/harness/hub.mjs";
import { STANDARD_FIELDS } from "../../tools/harness/standard-room.mjs";
import { playRoom } from "./light-page.mjs";
import { refereedStandardRoom } from "./refereed-games.mjs";
import { RATE, SEATS } from "./tape.mjs";

/** How long a node may take to have time for all the rooms. */
const WARMING_MS = 90_000;

/** The jar as users start it: no JVM flags but those in `jvm`, and default options but for `games`. `wrapper` and `launch` go to `startHub`. */
export async function start({
  nodes = 1,
  jvm = "",
  wrapper,
  launch,
  refereed,
  games = refereed && refereedStandardRoom(),
}) {
  const flags = { wrapper, jvm: jvm.split(" ").filter(Boolean), args: games ? ["--games", games] : [], ...launch };
  const hubs = nodes > 1 ? await startCluster(nodes, flags) : [await startHub(flags)];
  for (const { url } of hubs) await until(async () => (await fetch(`${url}/readyz`)).ok);
  return {
    urls: hubs.map(({ url }) => url),
    pids: hubs.map(({ pid }) => pid),
    stop: () => Promise.all(hubs.map((hub) => hub.kill())),
  };
}

export async function lightRoom(load, urls, index, { actEveryMs, refereed, still }) {
  let pages;
  // A cold node's rooms cost several times what they will later, so it may not take them all at once.
  const askAgain = async (error) => {
    if (!/no CPU time/.test(error.message)) throw error;
    await sleep(1000);
  };
  await until(async () => (pages = await playRoom(load, urls, index).catch(askAgain)), WARMING_MS);
  if (still && !refereed) await pages[0].share({ still });
  if (actEveryMs) for (const page of pages) page.act(actEveryMs);
}

export async function probeRoom(urls, index, fault) {
  const spec = { namespace: "probe", max: SEATS, rate: RATE, player: STANDARD_FIELDS };
  const rooms = [];
  while (rooms.length < SEATS) {
    const hub = urls[(index + rooms.length) % urls.length];
    rooms.push(await tickcli.create({ hub, WebSocket }).join({ spec, code: rooms[0]?.code }));
  }
  await startMatch(...rooms);
  countActions(...rooms);
  for (const room of rooms) room.on("drop", () => fault("a probe lost its link"));
  return rooms.map((room) => ({
    write({ player, things }) {
      room.me.set(player);
      if (things) room.shared.set({ things });
    },
    act: () => room.act("count"),
    onFrame: (listener) => room.on("frame", listener),
    player: (seat) => room.players.find(({ id }) => id === rooms[seat].me.id),
    thing: (key) => room.shared.things?.[key],
  }));
}
