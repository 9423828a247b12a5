// A page that ignores the SDK: it joins by hand and sends whatever bytes a test gives it.
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import { until } from "../../../../tools/harness/clients.mjs";

const PART_BYTES = 60_000;

export function uint(number) {
  return number > 127 ? [(number % 128) + 128, uint(Math.floor(number / 128))] : number;
}

const firstUint = (bytes) => (bytes[0] > 127 ? bytes[0] - 128 + 128 * firstUint(bytes.subarray(1)) : bytes[0]);

export const string = (text) => [uint(Buffer.byteLength(text)), Buffer.from(text)];

/** Encodes anything, whether or not it is allowed. */
export function value(data) {
  if (data === null || typeof data === "boolean") return data === null ? 0 : 1 + data;
  if (typeof data === "string") return [6, string(data)];
  if (Number.isSafeInteger(data) && data >= 0) return [3, uint(2 * data)];
  if (typeof data === "number") return [5, [...new Uint8Array(Float64Array.of(data).buffer).reverse()]];
  if (Array.isArray(data)) return [7, uint(data.length), data.map(value)];
  const entries = Object.entries(data);
  return [8, uint(entries.length), entries.map(([key, item]) => [string(key), value(item)])];
}

/** Joins bytes and buffers, however they are nested. */
export function bytesOf(nested) {
  const runs = [[]];
  for (const item of nested.flat(Infinity)) {
    if (typeof item === "number") runs.at(-1).push(item);
    else runs.push(item, []);
  }
  return Buffer.concat(runs.map((run) => Buffer.from(run)));
}

const whole = (data) => [1, 1, value(data)];

/** The sections of a write. */
export const section = {
  fields: (data, time = 0) => [0x41, uint(time), whole(data)],
  snapped: (mask, data, time = 0) => [0x45, uint(time), value(mask), whole(data)],
  shared: (data) => [0x81, 0, whole(data)],
  sharedKey: (key, data) => [0x81, 0, 1, 2, 1, string(key), 1, value(data)],
  secrets: (data) => [2, whole(data)],
  verdict: (member, number) => [4, uint(member), uint(number), 0],
  effect: (name, data) => [5, string(name), value(data)],
  over: (result) => [6, value(result)],
  thing: (id, fields) => [10, string(id), 0, value(fields)],
  input: (number, values) => [13, uint(number), 0, value(values)],
};

/** Opens a socket that ends with the test. `from` is its address, as a proxy would report it. */
export async function rawSocket(t, hub, from) {
  const socket = new WebSocket(`${hub.url.replace("http", "ws")}/ws`, {
    headers: from ? { "X-Forwarded-For": from } : {},
  });
  t.after(() => socket.terminate());
  let requests = 0;
  const page = {
    socket,
    heard: [],
    room: {},
    closed: null,
    say: (message) => socket.send(JSON.stringify(message)),
    send(...nested) {
      const bytes = bytesOf(nested);
      for (let at = 1; at < bytes.length; at += PART_BYTES) {
        const type = at + PART_BYTES < bytes.length ? 0 : bytes[0];
        socket.send(Buffer.concat([Buffer.of(type), bytes.subarray(at, at + PART_BYTES)]));
      }
    },
    write: (...sections) => page.send(1, uint(page.room.match), uint(page.room.epoch), sections),
    act: (first, ...data) =>
      page.send(
        [2, uint(page.room.match), 0, uint(first)],
        data.map((each) => [string("do"), value(each)]),
      ),
    /** Resolves to the hub's reply, or to undefined if the socket is closed instead. */
    async ask(message) {
      const id = ++requests;
      if ("save" in message && !message.t) page.send(3, uint(id), value(message.save));
      else if (message.patches) page.send(11, uint(id), message.patches.map(value));
      else if (message.t === "ping") page.send(7, uint(id), 0);
      else page.say({ ...message, id });
      const reply = () => page.heard.find((each) => each.id === id);
      await until(() => page.closed || reply());
      return reply();
    },
    /** Waits until the hub has dealt with all that was sent: "open", or the close code and its reason. */
    fate: async () => ((await page.ask({ t: "ping" })) ? "open" : page.closed),
  };
  socket.on("message", (data, isBinary) => {
    if (isBinary) {
      if (data[0] === 8) page.heard.push({ t: "pong", id: firstUint(data.subarray(1)) });
      return;
    }
    page.heard.push(JSON.parse(data));
    if (page.heard.at(-1).t === "room") Object.assign(page.room, page.heard.at(-1));
  });
  socket.on("close", (code, reason) => {
    page.closed = `${code} ${reason}`;
  });
  await new Promise((opened, failed) => socket.on("open", opened).on("error", failed));
  return page;
}

/** Resolves once the page is seated or `closed`. Its spec fits rooms of `gameOn(t, hub, { player: FIELDS })`. */
export async function rawPage(t, hub, { from, heard, ...join }) {
  const page = await rawSocket(t, hub, from);
  if (heard) page.socket.on("message", heard);
  page.say({ t: "join", protocol: 1, person: randomUUID(), page: randomUUID(), ...join });
  await until(() => page.closed || page.room.code);
  return page;
}

export const FIELDS = { x: [-1.7e308, 1.7e308] };
