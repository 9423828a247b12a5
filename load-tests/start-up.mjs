// How long a lone hub takes to start: for the first time, again, and with few and many rooms to bring back.
import { join } from "node:path";
import { until } from "../tools/harness/clients.mjs";
import { startHub, tempFolder } from "../tools/harness/hub.mjs";
import { benchmark } from "./parts/command.mjs";
import { quantile, rounded } from "./parts/figures.mjs";
import { seatRoom } from "./parts/light-page.mjs";
import { Load, openMany } from "./parts/load.mjs";
import { cpuSeconds } from "./parts/machine.mjs";

await benchmark({ rooms: 50, times: 3, jvm: "" }, async (options) => {
  const starts = {};
  async function timedStart(name, data) {
    const began = performance.now();
    const hub = await startHub({ jvm: options.jvm.split(" ").filter(Boolean), data });
    const seconds = (performance.now() - began) / 1000;
    starts[name] = [...(starts[name] ?? []), { seconds, cpu: cpuSeconds(hub.pid) }];
    await until(async () => (await fetch(`${hub.url}/readyz`)).ok);
    return hub;
  }
  for (let turn = 0; turn < options.times; turn++) {
    const data = join(tempFolder(), "data");
    await (await timedStart("The first time", data)).stop();
    let hub = await timedStart("Again", data);
    let rooms = 0;
    for (const wanted of [options.rooms, 10 * options.rooms]) {
      const load = new Load();
      await openMany(wanted - rooms, (index) => seatRoom(load, [hub.url], index));
      rooms = wanted;
      await hub.stop();
      load.close();
      hub = await timedStart(`With ${rooms} rooms of eight`, data);
    }
    await hub.kill();
  }
  const median = (all, key) =>
    rounded(
      quantile(
        all.map((start) => start[key]),
        0.5,
      ),
      2,
    );
  const rows = Object.fromEntries(
    Object.entries(starts).map(([name, all]) => [name, { seconds: median(all, "seconds"), CPU: median(all, "cpu") }]),
  );
  console.table(rows);
  return { rows, flaws: [] };
});
