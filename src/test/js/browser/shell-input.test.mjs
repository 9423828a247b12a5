import assert from "node:assert/strict";
import { test } from "node:test";
import { fingersOn, frames, hide, pointOf, start, startHubWithBarePage, until, usePages } from "../support/play.mjs";

/** A tenth of a second of silence, as 8-bit mono. */
function wave() {
  const header = "52494646 44030000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 20030000";
  return Buffer.concat([Buffer.from(header.replaceAll(" ", ""), "hex"), Buffer.alloc(800, 128)]);
}

const site = usePages(() => startHubWithBarePage({ "quiet.wav": wave() }));

const controls = () => ({
  buttons: [
    { id: "a", label: "Jump", key: "Space" },
    { id: "b", label: "Duck", key: "f" },
  ],
  update(g) {
    g.axis();
    for (const id of "ab") if (g.pressed(id)) log.push(`${id} ${g.button(id)}`);
  },
  frame(g) {
    window.framed ??= [];
    framed.push(...[..."ab"].filter(g.pressed));
  },
});

const axisBecomes = (page, x, y) => until(page, ([x, y]) => Math.hypot(g.axis().x - x, g.axis().y - y) < 0.03, [x, y]);

test("keys and a gamepad steer and press, except on blur and while typing", async () => {
  const [page] = await site.play(1, controls);
  await page.keyboard.down("ArrowRight");
  await page.keyboard.down("KeyW");
  await axisBecomes(page, Math.SQRT1_2, -Math.SQRT1_2);
  assert.equal(await page.evaluate(() => g.key("KeyW")), true);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await axisBecomes(page, 0, 0);
  assert.equal(await page.locator(".pad").isVisible(), false);

  await page.keyboard.press("Space");
  await page.keyboard.down("F");
  await until(page, () => log.length === 2);
  await page.keyboard.down("F");
  await frames(page, 5);
  await page.keyboard.up("F");
  assert.deepEqual(await page.evaluate(() => log), ["a true", "b true"]);
  assert.deepEqual(await page.evaluate(() => framed), ["a", "b"]);

  const answer = page.evaluate(() => g.ask({ label: "Word", max: 5 }));
  await page.getByRole("textbox").waitFor();
  await page.keyboard.down("d");
  assert.deepEqual(await page.evaluate(() => g.axis()), { x: 0, y: 0 });
  await page.keyboard.type(" fast");
  await page.keyboard.press("Enter");
  assert.equal(await answer, "d fas");

  await page.evaluate(() => {
    window.pad = { mapping: "standard", axes: [0, 0], buttons: [{ pressed: false }, { pressed: false }] };
    navigator.getGamepads = () => [null, pad];
  });
  await frames(page, 2);
  await page.evaluate("pad.axes[0] = -0.5; pad.buttons[1].pressed = true");
  await axisBecomes(page, -0.5, 0);
  await until(page, () => log.length > 2);
  assert.deepEqual(await page.evaluate(() => log.slice(2)), ["b true"]);
});

test("the touch pad appears with the match and follows each finger", async () => {
  const [page] = await site.gather(1, controls, { screen: "phone" });
  const pad = page.locator(".pad");
  assert.equal(await pad.isVisible(), false);
  await start(page);
  const touch = await fingersOn(page);
  const [right, up] = [await pointOf(pad, 0.8, 0), await pointOf(pad, 0, -0.8)];
  const jump = await pointOf(page.getByRole("button", { name: "Jump" }));
  await touch({ right });
  await axisBecomes(page, 1, 0);
  await touch({ right, up, jump });
  await axisBecomes(page, Math.SQRT1_2, -Math.SQRT1_2);
  await until(page, () => g.button("a") && !g.pointer.down);
  await touch({ up });
  await axisBecomes(page, 0, -1);
  await until(page, () => !g.button("a"));
  await touch({});
  await axisBecomes(page, 0, 0);
});

test("the board is letterboxed, and drawing and the pointer follow the camera", async () => {
  const [page] = await site.play(1, () => ({
    size: [200, 100],
    world: [1000, 1000],
    onPointer: (_g, x, y) => log.push([Math.round(x), Math.round(y)]),
    draw(g, ctx) {
      g.camera.zoom = 2;
      g.camera.follow(990, 500);
      ctx.fillStyle = "#f00";
      ctx.fillRect(950, 500, 50, 25);
    },
    overlay(_g, ctx, w, h) {
      ctx.fillStyle = "#00f";
      ctx.fillRect(0, 0, w / 2, h / 2);
    },
  }));
  await frames(page, 2);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 50, width: 400, height: 200 });
  assert.deepEqual(await page.evaluate(() => g.camera.view), { x: 900, y: 475, w: 100, h: 50 });
  const corners = await page.evaluate(() => {
    const ctx = g.el.querySelector("canvas").getContext("2d");
    return [ctx.getImageData(199, 99, 1, 1), ctx.getImageData(200, 99, 1, 1), ctx.getImageData(200, 100, 1, 1)].map(
      ({ data }) => data.join(),
    );
  });
  assert.deepEqual(corners, ["0,0,255,255", "0,0,0,0", "255,0,0,255"]);
  await page.mouse.click(100, 20);
  await page.mouse.move(100, 150);
  await page.mouse.down();
  assert.deepEqual(await page.evaluate(() => [log, g.pointer]), [[[925, 500]], { x: 925, y: 500, down: true }]);
});

test("a game without a canvas draws into its element, which takes clicks, drags and scrolling", async () => {
  const game = () => ({
    canvas: false,
    aspect: 1,
    setup(g) {
      g.el.innerHTML = "<button>Press</button><output></output>";
      g.el.firstChild.onclick = () => g.act("press");
    },
    onAction: (g) => g.shared.set({ said: "Pressed" }),
    frame(g, dt) {
      g.el.lastChild.textContent = dt <= 0.1 ? g.shared.said : "";
    },
  });
  const [page] = await site.play(1, game, { screen: "phone" });
  await page.getByRole("button", { name: "Press" }).tap();
  await page.getByText("Pressed").waitFor();
  assert.deepEqual(await page.evaluate(() => [g.el.clientWidth, g.el.clientHeight]), [360, 360]);
  assert.equal(await page.locator("canvas, .pad:visible").count(), 0);

  await page.evaluate(() => {
    const parts = `<canvas width="360" height="150"></canvas><div style="height: 900px"></div>`;
    g.el.insertAdjacentHTML("afterbegin", parts);
  });
  await frames(page, 2);
  const touch = await fingersOn(page);
  const { top } = await page.evaluate(() => g.el.getBoundingClientRect().toJSON());
  const dragUp = async (from) => {
    for (const moved of [0, 40, 80, 120]) await touch({ finger: { x: 100, y: top + from - moved } });
  };
  await dragUp(140);
  await until(page, () => g.pointer.down && Math.round(g.pointer.y) === 20);
  await touch({});
  await dragUp(340);
  await until(page, () => g.el.scrollTop > 0);
});

test("sound waits for the first input, is silent in a hidden tab, and the mute switch is remembered", async () => {
  const listen = () => {
    window.played = [];
    window.levels = [];
    window.GainNode = class extends GainNode {
      constructor(...made) {
        super(...made);
        levels.push(this.gain);
      }
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      played.push(this.loop ? "loop" : Math.round(this.buffer.duration * 100) / 100);
      this.addEventListener("ended", () => this.loop && played.push("stopped"));
      start.call(this);
    };
  };
  const [page] = await site.gather(1, () => ({}), { initScript: `(${listen})()` });
  await page.evaluate("g.sound('boom'); hum = g.sound(110, { loop: true })");
  assert.deepEqual(await page.evaluate(() => played), []);
  await start(page);
  await page.evaluate("g.sound({ freq: 200, to: 900, duration: 0.25 }); g.sound('quiet.wav')");
  await until(page, () => played.length === 3);
  await hide(page);
  assert.equal(await page.evaluate(() => g.sound("beep") && levels[0].value), 0);
  await hide(page, false);
  assert.equal(await page.evaluate(() => levels[0].value), 1);
  await page.evaluate("hum.stop()");
  assert.deepEqual(await until(page, () => played.length === 4 && played), ["loop", 0.25, 0.1, "stopped"]);

  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: /mute/i }).click();
  await page.reload();
  await page.getByRole("button", { name: "Menu" }).click();
  await page.evaluate("g.sound('beep')");
  assert.deepEqual(await page.evaluate(() => played), []);
});

test("a slowed device draws fewer pixels and asks for fewer frames", async () => {
  const game = () => ({
    draw(g, ctx, w) {
      const seen = `${g.quality.tier} ${g.quality.scale} ${ctx.canvas.width / w}`;
      if (seen !== log.at(-1)) log.push(seen);
      window.sum = 0;
      for (let i = 0; i < 1e6; i++) sum += Math.sin(i);
    },
  });
  const [page] = await site.play(1, game, { deviceScaleFactor: 3 });
  // Long draws also make the hub's frames late, which can halve the rate once more.
  await page.evaluate(() => {
    window.rates = [g.quality.rate];
    g.room.on("rate", () => rates.push(g.quality.rate));
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 10 });
  await until(page, () => log.length > 1 && rates.includes(10) && g.quality.fps < 20);
  assert.deepEqual(await page.evaluate(() => log.slice(0, 2)), ["high 2 2", "medium 1.5 1.5"]);
});

test("a key keeps a room from going idle, and what the game sends by itself does not", async (t) => {
  const hub = await startHubWithBarePage({}, ["--idle-ms", 60_000, "--idle-warn-ms", 58_500]);
  t.after(() => hub.kill());
  const page = await site.enter(`${hub.url}/games/bare/`, {
    game: () => ({
      multiplayer: { player: { x: Number } },
      update: (g) => g.me.set({ x: g.now }),
      host: (g) => g.fx("tick"),
    }),
  });
  await start(page);
  await until(page, () => g.room.closesAt > 0);
  await page.keyboard.down("KeyQ");
  await until(page, () => g.room.closesAt === 0);
});
