// The players of the open world who use the real room.js, on a thread of their own. Two stand side by side outside the
// field: one changes a field twice a frame, so the other is due every frame, and also keeps the leader board.
import { parentPort, workerData } from "node:worker_threads";
import { WebSocket } from "ws";
import { tickcli } from "../../tools/harness/clients.mjs";
import { botIn, SPEC, STEP_MS } from "./lazeroids-bots.mjs";

const BOARD_MS = 100;
const OUTSIDE = { x: 1e6, y: 1e6 };
const { url, homes } = workerData;
const unixMs = () => performance.timeOrigin + performance.now();
let drops = 0;

async function join() {
  const streams = [];
  class Counted extends WebSocket {
    constructor(address) {
      super(address);
      this.on("upgrade", ({ socket }) => streams.push(socket));
    }
  }
  const room = await tickcli.create({ hub: url, WebSocket: Counted }).join({ spec: SPEC });
  room.on("drop", () => drops++);
  return { room, bytes: () => streams.reduce((sum, stream) => sum + stream.bytesRead, 0) };
}

const [{ room: blinker }, { room: watcher }] = [await join(), await join()];
for (const room of [blinker, watcher]) room.me.set(OUTSIDE);
setInterval(() => blinker.me.set({ score: blinker.me.score - 1 }), STEP_MS / 2);

let [heardAt, blinks, latest] = [0, 0, 0];
watcher.on("frame", () => {
  const { score } = watcher.players.find(({ id }) => id === blinker.me.id);
  if (score === blinks) return;
  if (heardAt) latest = Math.max(latest, performance.now() - heardAt - STEP_MS);
  [heardAt, blinks] = [performance.now(), score];
});

/** By player, each score that the watcher has shown, and from when. */
const shown = new Map();
setInterval(() => {
  for (const { id, score } of watcher.players) {
    if (!shown.has(id)) shown.set(id, []);
    if (shown.get(id).at(-1)?.[0] !== score) shown.get(id).push([score, unixMs()]);
  }
}, BOARD_MS);

const fliers = [];
for (const home of homes) {
  const flier = await join();
  fliers.push({ ...flier, bot: botIn(flier.room, home) });
  setInterval(fliers.at(-1).bot.step, STEP_MS);
}

const answers = {
  /** The lateness and the drops are those since the last time. */
  take() {
    const figures = {
      latest: Math.max(latest, performance.now() - heardAt - STEP_MS),
      drops,
      code: watcher.code,
      greeted: watcher.shared.greeted,
      players: watcher.players.length,
      present: watcher.players.filter(({ away }) => !away).length,
      names: new Set(watcher.players.map(({ name }) => name)).size,
      bytes: fliers.map(({ bytes }) => bytes()),
      near: fliers.map(({ room }) => room.players.filter(({ near }) => near).length - 1),
      things: fliers.map(({ room }) => room.things.length),
    };
    [latest, drops] = [0, 0];
    return figures;
  },
  board: () => shown,
  gather() {
    for (const { bot } of fliers) bot.moveTo({ x: 0, y: 0 });
  },
};
parentPort.on("message", (question) => parentPort.postMessage(answers[question]()));
parentPort.postMessage("ready");
