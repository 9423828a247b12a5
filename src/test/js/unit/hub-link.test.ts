// When the link to a hub gives a socket up, on a clock that the test turns.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HubLink } from "../../../main/ts/room/link/hub-link.ts";

const STEP_MS = 10;

/** Takes the clocks and timers over, and returns what makes time pass. */
function turnableClock(t) {
  let now = 1000;
  const timers = new Set();
  const add = (run, ms, every) => {
    const timer = { run, at: now + ms, every };
    timers.add(timer);
    return timer;
  };
  for (const clock of [performance, Date]) t.mock.method(clock, "now", () => now);
  t.mock.method(globalThis, "setTimeout", (run, ms) => add(run, ms, Infinity));
  t.mock.method(globalThis, "setInterval", (run, ms) => add(run, ms, ms));
  for (const name of ["clearTimeout", "clearInterval"]) t.mock.method(globalThis, name, (one) => timers.delete(one));
  return (ms) => {
    for (const end = now + ms; now < end; now += STEP_MS) {
      for (const timer of timers) {
        if (timer.at > now) continue;
        timer.at += timer.every;
        timer.run();
      }
    }
  };
}

/** A seated link. Its n-th dial takes `handshake(n)` ms to open, and is then seated at once. */
function seatedLink(t, handshake) {
  const pass = turnableClock(t);
  const sockets = [];
  const dial = () => {
    const socket = {
      readyState: 0,
      answers: true,
      say: (message) => socket.onmessage?.({ data: JSON.stringify(message) }),
      send(data) {
        const answers = typeof data === "string" ? [{ t: "welcome" }, { t: "room", full: true }] : [];
        if (!answers.length) answers.push({ t: "pong", id: data[1], now: Date.now() });
        if (socket.answers) setTimeout(() => answers.forEach(socket.say), STEP_MS);
      },
      close: () => Object.assign(socket, { readyState: 3 }),
    };
    const open = () => socket.readyState || Object.assign(socket, { readyState: 1 }).onopen();
    setTimeout(open, handshake(sockets.length));
    setInterval(() => socket.readyState === 1 && socket.answers && socket.say({ t: "hi" }), 1000);
    sockets.push(socket);
    return socket;
  };
  const ignore = () => {};
  const listener = { pageStatus: () => ({}), receive: ignore, joined: ignore, dropped: ignore, closed: assert.fail };
  const link = new HubLink(listener, dial, { spec: { player: {} } }, ignore, { isGuest: true });
  pass(handshake(0) + 1500);
  assert.ok(link.up);
  return { link, sockets, pass, cut: () => sockets.at(-1).onclose({ code: 1006 }) };
}

test("redials that reach a frozen node cost under a second each", (t) => {
  const { link, sockets, pass, cut } = seatedLink(t, (dial) => ([1, 2, 3].includes(dial) ? 60_000 : 50));
  cut();
  pass(2700);
  assert.deepEqual([link.up, sockets.map(({ readyState }) => readyState)], [true, [3, 3, 3, 3, 1]]);
});

test("a link whose handshake has become slow comes back, and the next time with one dial", (t) => {
  const { link, sockets, pass, cut } = seatedLink(t, (dial) => (dial ? 2000 : 50));
  cut();
  pass(7000);
  assert.ok(link.up);
  const before = sockets.length;
  cut();
  pass(2100);
  assert.deepEqual([link.up, sockets.length - before], [true, 1]);
});

test("a message from before a sleep does not pass a dead socket off as living", (t) => {
  const { link, sockets, pass } = seatedLink(t, () => 50);
  sockets[0].answers = false;
  link.wake();
  sockets[0].say({ t: "hi" });
  pass(1800);
  assert.equal(sockets.length, 2);
});

test("a woken link that is slow to answer a ping but keeps delivering is kept", (t) => {
  const { link, sockets, pass } = seatedLink(t, () => 50);
  sockets[0].answers = false;
  link.wake();
  for (const gap of [400, 1400, 2500, 2500]) {
    pass(gap);
    sockets[0].say({ t: "hi" });
  }
  assert.deepEqual([link.up, sockets.length], [true, 1]);
});
