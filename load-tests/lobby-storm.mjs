// How late the frames of a few playing rooms get among thousands of open rooms and sockets that list them.
import { setTimeout as sleep } from "node:timers/promises";
import { benchmark } from "./parts/command.mjs";
import { LightPage, SPEC } from "./parts/light-page.mjs";
import { openMany, Timings } from "./parts/load.mjs";
import { needSockets } from "./parts/machine.mjs";
import { LightSocket } from "./parts/socket.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, withStandardRooms } from "./parts/standard-run.mjs";
import { SEATS, STEP_MS } from "./parts/tape.mjs";

const LIST_EVERY_MS = 5000;
const MAX_LATE_MS = 50;

const latest = (run) => run.frameGap.max - STEP_MS;

function openLister(load, url, onList) {
  return new Promise((done) => {
    const socket = new LightSocket(`${url}/ws`, {
      opened() {
        const ask = () => socket.send(JSON.stringify({ t: "rooms", id: Math.round(performance.now()), spec: SPEC }));
        load.every(LIST_EVERY_MS, ask);
        done();
      },
      heard(bytes) {
        const { t, id: askedAt, rooms, error } = JSON.parse(bytes);
        if (rooms?.length) onList(performance.now() - askedAt);
        else if (t === "rooms") load.fault(`a list had no rooms: ${error}`);
      },
      closed: (reason) => done(load.fault(`a lister was closed: ${reason}`)),
    });
    load.sockets.add(socket);
  });
}

await benchmark({ ...RUN_OPTIONS, rooms: 10, "open-rooms": 5000, listers: 2000, nodes: 1 }, (options) => {
  needSockets(options["open-rooms"] + options.listers + options.rooms * SEATS);
  return withStandardRooms(ROOMHUB, options, async ({ measure, load, urls }) => {
    const calm = await measure();
    let lists = new Timings();
    await openMany(options["open-rooms"], (index) => LightPage.join(load, urls[index % urls.length]));
    await openMany(options.listers, (index) => openLister(load, urls[index % urls.length], (ms) => lists.add(ms)));
    await sleep(Math.max(LIST_EVERY_MS, options["warm-up"] * 1000));
    lists = new Timings();
    const storm = { ...(await measure()), lists: lists.summary() };

    const listsDue = (options.listers * options.seconds * 1000) / LIST_EVERY_MS;
    if (storm.lists.count < 0.9 * listsDue) storm.flaws.push(`only ${storm.lists.count} of ${listsDue} lists came`);
    const runs = { Storm: storm, Calm: calm };
    printRuns(runs, {
      "Frame late, p99 ms": (run) => run.frameGap.p99 - STEP_MS,
      "Frame late, at most ms": latest,
      "Probes' own timers late, at most ms": (run) => run.generator.probeLateness.max,
      "Lists answered": (run) => run.lists?.count,
      "Ask to list, p99 ms": (run) => run.lists?.p99,
    });
    const targets = { "No frame more than 50 ms late": latest(storm) <= MAX_LATE_MS };
    return { runs, targets, flaws: flawsOfRuns(runs) };
  });
});
