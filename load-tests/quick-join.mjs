// How long one quick join takes beside a plain one, with few and with many quick rooms open.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { benchmark } from "./parts/command.mjs";
import { summary } from "./parts/figures.mjs";
import { openMany } from "./parts/load.mjs";
import { needSockets } from "./parts/machine.mjs";
import { start } from "./parts/roomhub.mjs";
import { LightSocket } from "./parts/socket.mjs";

const FEW_ROOMS = 10;
const WARM_UP_JOINS = 300;
const PAUSE_MS = 25;

/** Each open room has a level of its own, and so keeps a free place. None has enough players to start. */
const SPEC = { namespace: "quick-join", max: 2, min: 2, settings: { level: { range: [0, 1e6] } } };

await benchmark({ "open-rooms": 2000, joins: 200, nodes: 3, jvm: "" }, async (options) => {
  needSockets(options["open-rooms"]);
  const { urls, stop } = await start(options);
  const flaws = new Set();

  /** Resolves once the page has its room. The time runs from its join, on an open socket. */
  const enter = (turn, how) =>
    new Promise((done) => {
      let askedAt;
      let stays = true;
      const leave = () => {
        stays = false;
        socket.send('{"t":"leave"}');
      };
      const socket = new LightSocket(`${urls[turn % urls.length]}/ws`, {
        opened() {
          askedAt = performance.now();
          const who = { person: randomUUID(), page: randomUUID() };
          socket.send(JSON.stringify({ t: "join", protocol: 1, spec: SPEC, ...who, ...how }));
        },
        heard(bytes) {
          if (bytes.includes('"code"')) done({ leave, code: JSON.parse(bytes).code, ms: performance.now() - askedAt });
        },
        closed(reason) {
          if (stays) flaws.add(`a page was closed: ${reason}`);
          done({ leave, ms: Number.NaN });
        },
      });
    });

  let level = 0;
  async function timeJoins(count, pauseMs = PAUSE_MS) {
    const times = { "Plain, new room": [], "By code": [], "Quick, new room": [], "Quick, free place": [] };
    const timed = async (name, turn, how) => {
      const page = await enter(turn, how);
      times[name].push(page.ms);
      await sleep(pauseMs);
      return page;
    };
    for (let turn = 0; turn < count; turn++) {
      const host = await timed("Plain, new room", turn, {});
      const guest = await timed("By code", turn + 1, { code: host.code });
      const quick = { level: ++level };
      const first = await timed("Quick, new room", turn, { quick });
      const second = await timed("Quick, free place", turn + 1, { quick });
      if (first.code !== second.code) flaws.add("two who asked for the same settings did not meet");
      for (const page of [host, guest, first, second]) page.leave();
    }
    return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, summary(all)]));
  }

  const runs = {};
  const openRooms = (count) => openMany(count, (turn) => enter(turn, { quick: { level: ++level } }));
  await timeJoins(WARM_UP_JOINS, 0);
  await openRooms(FEW_ROOMS);
  runs[FEW_ROOMS] = await timeJoins(options.joins);
  await openRooms(options["open-rooms"] - FEW_ROOMS);
  runs[options["open-rooms"]] = await timeJoins(options.joins);
  for (const [rooms, run] of Object.entries(runs)) {
    console.log(`Milliseconds from a join to its room, with ${rooms} quick rooms open:`);
    console.table(run);
  }
  const result = { runs, flaws: [...flaws] };
  await stop();
  return result;
});
