// How long a save takes to reach the disk, small and large, and saves a second in few and many rooms.
import { WebSocket } from "ws";
import { tickcli } from "../tools/harness/clients.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { benchmark } from "./parts/command.mjs";
import { onEachDatabase } from "./parts/databases.mjs";
import { rateOf, timesOf } from "./parts/figures.mjs";

const PAUSE_MS = 10;
/** A socket may send 4 MB a second. */
const BYTES_A_MS = 2000;

const saveOf = (kilobytes) =>
  Array.from({ length: 32 * kilobytes }, (_, n) => ({ x: n % 90, y: n % 70, kind: "grass" }));

async function measure(db, { times, seconds }, flaws) {
  const hub = await startHub({ jvm: [], args: ["--db", db] });
  const expectOk = async (asked) => {
    const { ok, reason } = await asked;
    if (!ok) flaws.add(`the hub refused: ${reason}`);
  };
  async function playing() {
    const room = await tickcli.create({ hub: hub.url, WebSocket }).join({ spec: { namespace: "saves" } });
    await room.start({ save: true });
    return room;
  }
  const rows = {};
  const rooms = [];
  for (const [kilobytes, count] of [
    [5, 10],
    [50, 100],
  ]) {
    while (rooms.length < count) rooms.push(await playing());
    const [room] = rooms;
    const map = saveOf(kilobytes);
    const save = (turn) => expectOk(room.save({ turn, map }));
    rows[`A save of ${kilobytes} KB, ms`] = await timesOf(save, times, PAUSE_MS + (kilobytes * 1024) / BYTES_A_MS);
    const small = saveOf(1);
    let turn = 0;
    const perSecond = await rateOf(rooms, (each) => expectOk(each.save({ turn: turn++, small })), seconds);
    rows[`Saves of 1 KB in ${count} rooms`] = { "a second": perSecond };
  }
  for (const room of rooms) room.leave();
  await hub.kill();
  return rows;
}

await benchmark({ times: 50, seconds: 5 }, async (options) => {
  const flaws = new Set();
  const runs = await onEachDatabase((url) => measure(url, options, flaws));
  for (const name of Object.keys(runs)) {
    console.log(`On ${name}:`);
    console.table(runs[name]);
  }
  return { runs, flaws: [...flaws] };
});
