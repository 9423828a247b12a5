// People and pages for the tests of room.js, and ways to watch them.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { WebSocket } from "ws";
import { SCRIPT, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";

const LIST_DEADLINE_MS = 90_000;

/** A list that collects an event's arguments; a lone argument stands for itself. */
export function record(room, event) {
  const seen = [];
  room.on(event, (...args) => seen.push(args.length === 1 ? args[0] : args));
  return seen;
}

/** A WebSocket class that keeps its `sockets`, and every message that they `received` and `sent`. */
export function spyingSocket() {
  return class Spy extends WebSocket {
    static sockets = [];
    static received = [];
    static sent = [];

    constructor(url) {
      super(url);
      Spy.sockets.push(this);
      this.on("message", (data, isBinary) => Spy.received.push(isBinary ? Buffer.from(data) : `${data}`));
    }

    send(data) {
      Spy.sent.push(data);
      super.send(data);
    }
  };
}

export function fakeStorage(entries = []) {
  const items = new Map(entries);
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** Evaluates room.js in a realm of its own, as a page would, and returns its `tickcli`. */
export function loadInRealm(globals = {}) {
  const timers = { setTimeout, clearTimeout, setInterval, clearInterval };
  const realm = { ...timers, TextEncoder, TextDecoder, performance, crypto, console, WebSocket, ...globals };
  runInNewContext(readFileSync(SCRIPT, "utf8"), realm);
  return realm.tickcli;
}

/** A game of its own for one test. Whoever joins through it leaves when the test ends. */
export function gameOn(t, hub, options = {}) {
  const spec = { namespace: randomUUID(), player: { x: Number, y: Number }, ...options };
  const adopt = (client, through = {}) => {
    client.configure({ hub: hub.url, spec, WebSocket, ...through });
    t.after(() => client.room?.leave());
    return client;
  };
  const client = (through) => adopt(tickcli.create(), through);
  const joinRoom = (room, through) => client(through).join({ code: room?.code });
  return {
    spec,
    adopt,
    client,
    /** A new person joins `room`, or makes one. */
    join: joinRoom,
    /** `count` people in one room, the host first, once all of them know of each other. */
    async party(count) {
      const rooms = [];
      while (rooms.length < count) rooms.push(await joinRoom(rooms[0]));
      await until(() => rooms.every((room) => room.players.length === count));
      return rooms;
    },
    /** A new person behind a proxy of their own: resolves `[room, proxy]`. */
    async joinThrough(room, link, through) {
      const proxy = await startProxy(hub, link);
      const joined = await joinRoom(room, { hub: proxy.url, ...through });
      t.after(() => proxy.close());
      return [joined, proxy];
    },
  };
}

/** Calls `run` every `ms` until the test ends or the returned function is called. */
export function every(t, ms, run) {
  const timer = setInterval(run, ms);
  t.after(() => clearInterval(timer));
  return () => clearInterval(timer);
}

/** Waits until the list at each door shows exactly these codes. */
export async function listsShow(doors, spec, codes) {
  const wanted = JSON.stringify(codes.toSorted());
  for (const door of doors) {
    await until(async () => {
      const rows = await tickcli
        .create({ ...door(), spec })
        .rooms()
        .catch(() => null);
      return JSON.stringify(rows?.map((row) => row.code).sort()) === wanted;
    }, LIST_DEADLINE_MS);
  }
}

/** Presses Continue in that room, and resolves to what it loaded. */
export async function continuedSave(room) {
  await room.start({ resume: true });
  return room.saved;
}
