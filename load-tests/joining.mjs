// How long `join` and `rooms` take, from the call to its result: at the usual size and at ten times it.
import { WebSocket } from "ws";
import { startMatch, tickcli, until } from "../tools/harness/clients.mjs";
import { benchmark } from "./parts/command.mjs";
import { timesOf } from "./parts/figures.mjs";
import { CHANGES } from "./parts/large-changes.mjs";
import { openMany } from "./parts/load.mjs";
import { start } from "./parts/roomhub.mjs";

const PAUSE_MS = 20;

await benchmark({ times: 50, jvm: "" }, async (options) => {
  const { urls, stop } = await start(options);
  const client = () => tickcli.create({ hub: urls[0], WebSocket });
  const spec = { namespace: "joining", max: 64 };
  const flaws = new Set();
  const rows = {};
  const time = (work) => timesOf(work, options.times, PAUSE_MS);

  async function timeJoins(players, keys) {
    const rooms = [];
    while (rooms.length < players) rooms.push(await client().join({ spec, code: rooms[0]?.code }));
    await startMatch(...rooms);
    rooms[0].shared.set({ large: CHANGES["change a key"].start(keys), whole: true });
    await until(() => rooms.at(-1).shared.whole);
    const times = await time(async () => {
      const room = await client().join({ spec, code: rooms[0].code });
      if (!room.shared.whole) flaws.add("a page joined without the state");
      room.leave();
    });
    for (const room of rooms) room.leave();
    return times;
  }
  await timeJoins(6, 0);
  for (const players of [6, 60]) rows[`Join a match of ${players} players`] = await timeJoins(players, 0);
  for (const keys of [3000, 30_000]) rows[`Join one whose state has ${keys} keys`] = await timeJoins(2, keys);

  let open = 0;
  for (const wanted of [100, 1000]) {
    await openMany(wanted - open, () => client().join({ spec }));
    open = wanted;
    const list = async () => (await client().rooms({ spec }))?.length;
    await until(list);
    rows[`List the rooms, of ${open}`] = await time(async () => (await list()) || flaws.add("a list had no rooms"));
  }
  console.log("Milliseconds, with the opening of a socket:");
  console.table(rows);
  await stop();
  return { rows, flaws: [...flaws] };
});
