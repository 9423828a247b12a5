// When a plain request stands in for a dial, on a clock that the test turns.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { HUB_ANSWERS, probing } from "../../../main/ts/room/link/probe.ts";

const refused = () => Promise.reject(new TypeError("NetworkError"));
const status = (status) => async () => ({ status });

/** A page that has been on its hub, which answered a probe as `atFirst` does, and whose next two dials have failed. */
async function droppedPage(t, atFirst) {
  const page = { now: 0, answer: atFirst, sockets: [], asked: [] };
  t.mock.method(performance, "now", () => page.now);
  t.mock.method(
    globalThis,
    "fetch",
    (url, { method, signal }) => page.asked.push(`${method} ${url}`) && page.answer(signal),
  );
  const dial = probing(() => {
    page.sockets.push(Object.assign(new EventTarget(), { url: "wss://hub.test/news/ws" }));
    return page.sockets.at(-1);
  });
  /** "dial", or the code that a probe has ended with. */
  page.attempt = async () => {
    const socket = dial();
    let code = "no answer";
    socket.onclose = (event) => (code = event.code);
    await settled();
    socket.onclose = null;
    socket.close?.();
    return page.sockets.includes(socket) ? "dial" : code;
  };
  dial().dispatchEvent(new Event("open"));
  await settled();
  page.answer = refused;
  assert.deepEqual([await page.attempt(), await page.attempt()], ["dial", "dial"]);
  return page;
}

test("probes stand in for dials until the hub answers one", async (t) => {
  const page = await droppedPage(t, status(204));
  for (const answer of [refused, status(404), status(502), status(503)]) {
    page.answer = answer;
    assert.equal(await page.attempt(), 1006);
  }
  page.answer = status(204);
  assert.deepEqual([await page.attempt(), await page.attempt(), await page.attempt()], [HUB_ANSWERS, "dial", "dial"]);
  assert.deepEqual([...new Set(page.asked)], ["HEAD https://hub.test/news/ws"]);
});

test("a hub of 0.1.0, which answers 400, counts as there", async (t) => {
  const page = await droppedPage(t, status(400));
  page.answer = status(400);
  assert.equal(await page.attempt(), HUB_ANSWERS);
});

for (const [how, answer] of Object.entries({ failed: refused, hung: () => new Promise(() => {}) })) {
  test(`a page whose probe ${how} while it was on the hub only dials`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const page = await droppedPage(t, answer);
    for (let count = 0; count < 10; count++) assert.equal(await page.attempt(), "dial");
  });
}

test("the probe that follows an opened socket ends with it or in time, and then leaves what was known", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await droppedPage(t, status(204));
  for (const end of [(socket) => socket.dispatchEvent(new Event("close")), () => t.mock.timers.tick(4000)]) {
    let isCalledOff = false;
    page.answer = async (signal) => {
      await once(signal, "abort");
      isCalledOff = true;
      throw signal.reason;
    };
    page.sockets.at(-1).dispatchEvent(new Event("open"));
    end(page.sockets.at(-1));
    await settled();
    page.answer = refused;
    const attempts = [await page.attempt(), await page.attempt(), await page.attempt()];
    assert.deepEqual([isCalledOff, ...attempts], [true, "dial", "dial", 1006]);
  }
});

test("a probe that hangs is called off", async (t) => {
  const page = await droppedPage(t, status(204));
  let hanging = 0;
  page.answer = async (signal) => {
    hanging++;
    await once(signal, "abort");
    hanging--;
    throw signal.reason;
  };
  assert.deepEqual([await page.attempt(), await page.attempt()], ["no answer", "no answer"]);
  await settled();
  assert.equal(hanging, 0);
});

test("while every probe fails there is still a dial now and then, and one that opens ends the probes", async (t) => {
  const page = await droppedPage(t, status(204));
  const seconds = [];
  for (; page.now <= 300_000; page.now += 1000) if ((await page.attempt()) === "dial") seconds.push(page.now / 1000);
  assert.deepEqual(seconds, [6, 30, 108, 188, 268]);
  page.answer = status(204);
  page.sockets.at(-1).dispatchEvent(new Event("open"));
  assert.equal(await page.attempt(), "dial");
});
