// The heap that a seated player takes who does nothing, in full rooms.
import { setTimeout as sleep } from "node:timers/promises";
import { benchmark } from "./parts/command.mjs";
import { seatRoom } from "./parts/light-page.mjs";
import { Load, openMany } from "./parts/load.mjs";
import { liveHeap, needSockets } from "./parts/machine.mjs";
import { start } from "./parts/roomhub.mjs";
import { SEATS } from "./parts/tape.mjs";

await benchmark({ players: 10_000, seconds: 10, nodes: 1, jvm: "" }, async (options) => {
  needSockets(options.players);
  const { urls, pids, stop } = await start(options);
  const load = new Load();
  // A first room loads the classes and makes the pools that all others share.
  await seatRoom(load, urls, 0);
  const before = (await liveHeap(pids)).bytes;
  const rooms = Math.ceil(options.players / SEATS);
  await openMany(rooms, (index) => seatRoom(load, urls, index));
  await sleep(options.seconds * 1000);
  const after = (await liveHeap(pids)).bytes;
  load.close();
  await stop();

  const players = rooms * SEATS;
  const bytesPerPlayer = Math.round((after - before) / players);
  console.table({ "Live heap, bytes": { players, before, after, "for a player": bytesPerPlayer } });
  const targets = { "Under 20 KB for an idle seated player": bytesPerPlayer < 20 * 1024 };
  return { players, before, after, bytesPerPlayer, targets, flaws: [...load.faults.keys()] };
});
