// Colyseus as a contender: see ../parts/standard-run.mjs.
import { fileURLToPath } from "node:url";
import { encode } from "@colyseus/schema";
import { Client, Protocol } from "@colyseus/sdk";
import { Packr } from "msgpackr";
import { startProgram } from "../parts/program.mjs";
import { LightSocket } from "../parts/socket.mjs";
import { forEachSeat, SEATS, STEP_MS, tape, writeAt } from "../parts/tape.mjs";

const SERVER = fileURLToPath(new URL("./server.mjs", import.meta.url));

/** The host's things travel with its own move, as they do on Roomhub. */
const moveOf = ({ player, things }) => (things ? { ...player, things } : player);

/** The bytes of the SDK's `room.send("move", ...)`. Plain maps are cheaper for the server to read than records. */
const packr = new Packr({ useRecords: false });
const head = [Protocol.ROOM_DATA];
encode.string(head, "move", { offset: 1 });
const tapesOf = (refereed) =>
  forEachSeat((seat) =>
    tape((seconds) => Buffer.concat([Buffer.from(head), packr.pack(moveOf(writeAt(seconds, seat, refereed)))])),
  );
const [hostedTapes, refereedTapes] = [tapesOf(false), tapesOf(true)];

export const start = ({ refereed }) =>
  startProgram(process.execPath, [SERVER, ...(refereed ? ["--refereed"] : [])], { NODE_ENV: "production" });

async function lightPage(load, url, path) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" };
  const response = await fetch(`${url}/matchmake/${path}`, request);
  if (!response.ok) throw new Error(`Colyseus refused a seat: ${await response.text()}`);
  const { processId, roomId, sessionId } = await response.json();
  return new Promise((seated, refused) => {
    const socket = new LightSocket(`${url}/${processId}/${roomId}?sessionId=${sessionId}`, {
      opened() {},
      heard(bytes) {
        load.counts.bytes += bytes.length;
        if (bytes[0] === Protocol.ROOM_STATE_PATCH) load.counts.frames++;
        else if (bytes[0] === Protocol.JOIN_ROOM) socket.send([Protocol.JOIN_ROOM]);
        else if (bytes[0] === Protocol.ROOM_STATE) seated({ socket, roomId });
      },
      closed(reason) {
        load.fault(`a page was closed: ${reason}`);
        refused(new Error(`A join failed: ${reason}`));
      },
    });
    load.sockets.add(socket);
  });
}

export async function lightRoom(load, [url], _index, { refereed }) {
  const tapes = refereed ? refereedTapes : hostedTapes;
  const pages = [await lightPage(load, url, "create/standard")];
  while (pages.length < SEATS) pages.push(await lightPage(load, url, `joinById/${pages[0].roomId}`));
  for (const [seat, { socket }] of pages.entries()) {
    let step = 0;
    load.every(STEP_MS, () => {
      socket.send(tapes[seat](step++));
      load.counts.writes++;
    });
  }
}

export async function probeRoom([url], _index, fault) {
  const rooms = [await new Client(url).create("standard")];
  while (rooms.length < SEATS) rooms.push(await new Client(url).joinById(rooms[0].roomId));
  for (const room of rooms) room.onDrop(() => fault("a probe lost its link"));
  return rooms.map((room) => ({
    write: (write) => room.send("move", moveOf(write)),
    onFrame: (listener) => room.onStateChange(listener),
    player: (seat) => room.state.players.get(rooms[seat].sessionId),
    thing: (key) => room.state.things.get(key),
  }));
}
