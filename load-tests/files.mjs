// What it costs a hub to serve files, among few games and files and among ten times as many.
import { Agent, get } from "node:http";
import { gamesFolder } from "../tools/harness/games.mjs";
import { benchmark } from "./parts/command.mjs";
import { rateOf, rounded } from "./parts/figures.mjs";
import { cpuSeconds } from "./parts/machine.mjs";
import { start } from "./parts/roomhub.mjs";

const BROWSERS = 6;

/** Text that compresses about as well as a script does. */
const scriptOf = (kilobytes) =>
  Array.from({ length: 32 * kilobytes }, (_, n) =>
    `const v${n} = f(${(n * 7919) % 10007}, v${n >> 1});`.padEnd(31),
  ).join("\n");

async function measure(count, { seconds, jvm }, flaws) {
  const script = scriptOf(300);
  const files = { "game0/large.bin": scriptOf(100 * count) };
  for (let n = 0; n < count; n++) {
    Object.assign(files, { [`game${n}/index.html`]: `<title>Game ${n}</title>`, [`game${n}/main.js`]: script });
  }
  const { urls, pids, stop } = await start({ jvm, games: gamesFolder(files) });
  const agent = new Agent({ keepAlive: true });
  const tags = new Map();
  const load = (path, known) =>
    new Promise((done, failed) => {
      const headers = {
        "Accept-Encoding": "gzip",
        ...(known && tags.has(path) && { "If-None-Match": tags.get(path) }),
      };
      get(urls[0] + path, { agent, headers }, (response) => {
        if (response.statusCode !== (headers["If-None-Match"] ? 304 : 200))
          flaws.add(`${path}: ${response.statusCode}`);
        tags.set(path, response.headers.etag);
        response.resume().on("end", done);
      }).on("error", failed);
    });
  const anyGame = () => `/games/game${Math.floor(Math.random() * count)}`;
  const requests = {
    "room.js": () => load("/room.js"),
    "A built-in game's page": () => load("/games/tag/"),
    "A game's page": () => load(`${anyGame()}/`),
    "Any game's script of 300 KB": () => load(`${anyGame()}/main.js`),
    "The same, not modified": () => load(`${anyGame()}/main.js`, true),
    "The gallery": () => load("/"),
    "A file of 100 KB for each game": () => load("/games/game0/large.bin"),
  };
  const browsers = Array(BROWSERS).fill();
  for (const request of Object.values(requests)) await rateOf(browsers, request, seconds);
  const rows = {};
  for (const [name, request] of Object.entries(requests)) {
    const before = cpuSeconds(pids[0]);
    const rate = await rateOf(browsers, request, seconds);
    rows[name] = { rate, cpuMs: rounded((1000 * (cpuSeconds(pids[0]) - before)) / (rate * seconds), 2) };
  }
  agent.destroy();
  await stop();
  return rows;
}

await benchmark({ games: 10, seconds: 3, jvm: "" }, async (options) => {
  const flaws = new Set();
  const runs = {};
  const table = {};
  for (const count of [options.games, 10 * options.games]) {
    runs[count] = await measure(count, options, flaws);
    for (const [name, { rate, cpuMs }] of Object.entries(runs[count])) {
      table[name] = { ...table[name], [`${count} games, a second`]: rate, [`${count}: CPU, ms`]: cpuMs };
    }
  }
  console.table(table);
  return { runs, flaws: [...flaws] };
});
