import assert from "node:assert/strict";
import { test } from "node:test";
import { fingersOn, frames, until, usePages } from "../support/play.mjs";

const site = usePages();

const arcade = () => ({
  size: [400, 300],
  buttons: [
    { id: "fire", key: "Space" },
    { id: "zoom", key: "z" },
  ],
  update(g) {
    g.axis();
    window.steps += 1;
    for (const id of ["fire", "zoom"]) if (g.pressed(id)) log.push(id);
  },
  onPointer: () => log.push("pointer"),
});

/** What has been pressed since the last call, once a step has seen all of it. */
function presses(page) {
  return page.evaluate(async () => {
    window.steps = 0;
    while (steps < 2) await new Promise(requestAnimationFrame);
    return log.splice(0);
  });
}

/** Puts markup over the game. `worked` notes each time that a control in it does its work. */
function addControls(page, markup) {
  return page.evaluate((markup) => {
    window.panel ??= document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
    panel.innerHTML = `<form style="position:fixed;top:100px" onsubmit="return false">${markup}</form>`;
    window.worked = [];
    for (const type of ["click", "input"]) panel.firstChild.addEventListener(type, () => worked.push(type));
  }, markup);
}

const steering = (page) => page.evaluate(() => g.axis().x);

test("on AZERTY thrust does not zoom, and the key in Z's place does", async () => {
  const [page] = await site.play(1, arcade);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z" });
  assert.deepEqual([await presses(page), await page.evaluate(() => g.axis().y)], [[], -1]);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w" });
  assert.deepEqual(await presses(page), ["zoom"]);
});

test("a clicked control leaves the keys to the game, and is not worked by them", async () => {
  const [page] = await site.play(1, arcade);
  page.on("filechooser", () => {});
  const inputs = ["range", "checkbox", "radio", "color", "file", "submit", "reset", "image"];
  for (const markup of [
    ...inputs.map((type) => `<input id="it" type="${type}">`),
    `<label><b id="it">Music</b><input type="checkbox"></label>`,
    `<button><b id="it">Shop</b></button>`,
    `<a id="it" href="javascript:">Help</a>`,
    `<input id="it" readonly value="Code">`,
    `<select id="it"><option>1<option>2</select>`,
    `<select id="it" size="3"><option>1<option>2<option>3</select>`,
  ]) {
    await addControls(page, markup);
    await page.locator("#it").click();
    // A picker that is still opening misses the key.
    for (let tries = 0; await page.locator("#it:open").count(); tries++) {
      assert.ok(tries < 100, `${markup} stays open`);
      await page.keyboard.press("Escape");
      await frames(page, 6);
    }
    await page.evaluate(() => worked.splice(0));
    await page.keyboard.down("ArrowRight");
    await page.keyboard.down("Space");
    await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    assert.deepEqual([await presses(page), await steering(page)], [["fire"], 1], markup);
    await page.keyboard.up("ArrowRight");
    assert.deepEqual(await page.evaluate(() => [!!panel.activeElement, worked]), [true, []], markup);
  }
});

test("a dialog that was worked by mouse leaves the keys to the game when it closes", async () => {
  const [page] = await site.play(1, arcade);
  await addControls(
    page,
    `<button type="button" onclick="this.nextSibling.showModal()">Settings</button><dialog>
      <button type="button" onclick="this.parentNode.close()">Done</button></dialog>`,
  );
  for (const label of ["Settings", "Done"]) await page.getByText(label).click();
  await page.keyboard.press("Space");
  assert.deepEqual([await presses(page), await page.locator("dialog:open").count()], [["fire"], 0]);
});

test("a control that Tab reached keeps its own keys, and a text field keeps all", async () => {
  const [page] = await site.play(1, arcade);
  await addControls(page, `<button>Shop</button><input type="range"><input type="email"><p contenteditable>Note</p>`);
  await page.getByText("Shop").click();
  for (const key of ["Tab", "ArrowRight", "z", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => worked), ["click", "input", "click"]);
  assert.deepEqual(await presses(page), ["zoom"]);

  for (const field of ["[type=email]", "[contenteditable]"]) {
    await page.locator(field).click();
    await page.keyboard.down("d");
    assert.equal(await steering(page), 0);
    await page.evaluate(() => panel.activeElement.blur());
    await page.keyboard.down("d");
    assert.equal(await steering(page), 0);
    await page.keyboard.up("d");
  }
});

test("the board opens no menu, and whatever else takes the keyboard lets go of the keys", async () => {
  const [page] = await site.play(1, arcade);
  await page.evaluate(() => addEventListener("contextmenu", (event) => log.push(`menu ${!event.defaultPrevented}`)));
  await addControls(page, `<a href="#">Help</a><select><option>1</select>`);
  await page.keyboard.down("d");
  await page.mouse.click(300, 250, { button: "right" });
  assert.deepEqual([await presses(page), await steering(page)], [["menu false"], 1]);

  for (const [target, type] of [
    ["form a", "contextmenu"],
    ["form a", "dragstart"],
    ["form select", "mousedown"],
  ]) {
    await page.keyboard.up("d");
    await page.keyboard.down("d");
    await page.locator(target).evaluate((element, type) => {
      element.dispatchEvent(new MouseEvent(type, { bubbles: true, composed: true }));
      log.push(g.axis().x);
      // A repeat that was already on its way.
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD", key: "d", repeat: true }));
    }, type);
    await until(page, () => g.axis().x === 0);
    assert.equal((await presses(page)).at(-1), 0, type);
  }
});

test("the pointer is down with the left button, in any chord", async () => {
  const [page] = await site.play(1, arcade);
  await page.mouse.move(200, 200);
  const seen = [];
  for (const move of ["down left", "down right", "up left", "down left", "up right", "up left"]) {
    const [way, button] = move.split(" ");
    await page.mouse[way]({ button });
    await page.mouse.move(210 + seen.length, 200);
    seen.push([(await presses(page)).length, await page.evaluate(() => g.pointer.down)].join());
  }
  assert.deepEqual(seen, ["1,true", "0,true", "0,false", "1,true", "0,true", "0,false"]);
});

test("the pointer follows the newest finger that is down, captured or not", async () => {
  const [page] = await site.play(1, () => ({ size: [360, 640] }), { screen: "phone" });
  await page.evaluate(() => {
    g.el.ongotpointercapture = ({ target, pointerId }) => target.releasePointerCapture(pointerId);
  });
  const touch = await fingersOn(page);
  const pointsAt = (x) => until(page, (x) => g.pointer.down && Math.round(g.pointer.x) === x, x);
  for (const x of [20, 60, 100]) await touch({ first: { x, y: 300 } });
  await pointsAt(100);
  const first = { x: 100, y: 300 };
  await touch({ first, second: { x: 300, y: 300 } });
  await pointsAt(300);
  await touch({ first });
  await pointsAt(100);
  await touch({});
  await until(page, () => !g.pointer.down);
});

test("a held gamepad button is pressed once, and a resting device is no sign of a person", async () => {
  const [page] = await site.play(1, arcade);
  await page.evaluate(() => {
    window.pad = { mapping: "standard", axes: [0.3, -1], buttons: [{ pressed: false }, { pressed: true }] };
    navigator.getGamepads = () => [pad];
    g.room.touch = () => log.push("person");
    window.since = g.now;
  });
  // Longer than the gap between two reports of a person.
  await until(page, () => g.now > since + 0.6);
  assert.deepEqual(await presses(page), []);
  await page.evaluate("pad.buttons[0].pressed = true");
  assert.deepEqual((await presses(page)).slice(0, 2), ["person", "fire"]);
  await page.evaluate("g.room.touch = () => {}; log.length = 0");
  await page.keyboard.press("Space");
  await page.keyboard.press("Meta");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.deepEqual([await presses(page), await page.evaluate(() => g.button("fire"))], [[], true]);
  await page.evaluate("pad = null");
  await until(page, () => !g.button("fire"));
});
