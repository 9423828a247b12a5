// What one small change to a large state costs the host, a reader, the hub and a referee, at the usual size and at ten times it.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { WebSocket } from "ws";
import { sleep, startMatch, tickcli, until } from "../tools/harness/clients.mjs";
import { gamesFolder, refereeProcesses } from "../tools/harness/games.mjs";
import { benchmark } from "./parts/command.mjs";
import { quantile, rounded } from "./parts/figures.mjs";
import { CHANGES, play } from "./parts/large-changes.mjs";
import { exactCpuMs, writtenBytes } from "./parts/machine.mjs";
import { start } from "./parts/roomhub.mjs";

const WRITE = 1;
const FRAME = 4;
/** Over a frame period, so that each change is sent at once and by itself. */
const PAUSE_MS = 55;
const WARM_UP_TURNS = 5;

const games = gamesFolder({
  "large/changes.js": readFileSync(new URL("parts/large-changes.mjs", import.meta.url), "utf8"),
  "large/referee.js": `import { play } from "./changes.js";
    Game({ namespace: "refereed", onAction: (g, from, name, turn) => play(g.shared, turn) });`,
});

/** Adds up in `meter` the bytes of a page's writes and frames, and the time that it takes over frames. */
const meteredSocket = (meter) =>
  class extends WebSocket {
    send(data) {
      if (data[0] === WRITE)
        Object.assign(meter, { sentAt: meter.sentAt || performance.now(), sent: meter.sent + data.length });
      super.send(data);
    }

    set onmessage(handler) {
      super.onmessage =
        handler &&
        ((event) => {
          const began = performance.now();
          handler(event);
          if (typeof event.data === "string" || new Uint8Array(event.data)[0] !== FRAME) return;
          meter.ms += performance.now() - began;
          meter.heard += event.data.byteLength;
        });
    }
  };

function timeOf(run) {
  const began = performance.now();
  run();
  return performance.now() - began;
}

await benchmark({ changes: 20, only: "", jvm: "" }, async (options) => {
  const { urls, pids, stop } = await start({ ...options, games });
  const flaws = [];

  /** The medians of each change's costs. The hub's is the CPU time of its event loops. */
  async function run(name, size, refereed) {
    const [writes, reads] = [{}, {}];
    const join = (meter, code) =>
      tickcli
        .create({ hub: urls[0], WebSocket: meteredSocket(meter) })
        .join({ spec: { namespace: refereed ? "refereed" : "hosted" }, code });
    const host = await join(writes);
    const reader = await join(reads, host.code);
    await startMatch(host, reader);
    reader.on("frame", () => reader.eased());
    const referees = refereeProcesses({ pid: pids[0] });
    const servers = () => [exactCpuMs(pids, "vert.x-eventl"), exactCpuMs(referees), writtenBytes(referees)];
    const turns = [];
    for (let turn = 0; turn <= WARM_UP_TURNS + options.changes; turn++) {
      const before = servers();
      for (const meter of [writes, reads]) Object.assign(meter, { sentAt: 0, sent: 0, heard: 0, ms: 0 });
      const began = performance.now();
      if (refereed) await host.act("play", { name, size, turn });
      else play(host.shared, { name, size, turn });
      await until(() => reader.shared.turn === turn);
      const { large } = reader.shared;
      const copy = refereed ? 0 : timeOf(() => Object.freeze(Array.isArray(large) ? [...large] : { ...large }));
      await sleep(began + PAUSE_MS - performance.now());
      const [hub, referee, piped] = servers().map((total, i) => total - before[i]);
      const pages = { host: writes.sentAt - began, reader: reads.ms };
      turns.push({ copy, ...pages, hub, referee, up: writes.sent, down: reads.heard, piped });
    }
    await until(() => isDeepStrictEqual(reader.shared.large, host.shared.large), 2000).catch(() =>
      flaws.push(`the pages differ after "${name}"`),
    );
    await Promise.all([host.leave(), reader.leave()]);
    const median = (key) =>
      quantile(
        turns.slice(-options.changes).map((costs) => costs[key]),
        0.5,
      );
    return Object.fromEntries(Object.keys(turns[0]).map((key) => [key, median(key)]));
  }

  const rows = {};
  const targets = {};
  const chosen = Object.entries(CHANGES).filter(([name]) => name.includes(options.only));
  for (const [name, { size }] of chosen) await run(name, 10 * size, false);
  for (const [name, { size: usual, start: stateOf }] of chosen) {
    for (const size of [usual, 10 * usual]) {
      const [hosted, refereed] = [await run(name, size, false), await run(name, size, true)];
      const bytes = Math.max(hosted.up, hosted.down, refereed.down, refereed.piped);
      rows[`${name}, ${size}`] = {
        "a copy, ms": rounded(hosted.copy, 2),
        host: rounded(hosted.host, 2),
        reader: rounded(hosted.reader, 2),
        hub: rounded(hosted.hub, 2),
        referee: rounded(refereed.referee, 2),
        "its hub": rounded(refereed.hub, 2),
        "bytes up": hosted.up,
        down: Math.max(hosted.down, refereed.down),
        "from referee": refereed.piped,
      };
      if (size === usual) continue;
      const isList = Array.isArray(stateOf(1));
      const copies = Math.max(hosted.host, hosted.reader) / hosted.copy;
      if (isList) targets[`${name}: under 100 bytes on every leg (${bytes})`] = bytes < 100;
      else if (name === "change a key") targets[`${name}: two copies on each page (${rounded(copies)})`] = copies <= 2;
    }
  }
  console.table(rows);
  await stop();
  return { rows, targets, flaws };
});
