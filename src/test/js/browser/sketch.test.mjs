import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { assertAccessible, button, sees, startMatch, useStage } from "../support/lobby.mjs";
import { fingersOn, frames, leave, pointOf, until } from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";

const stage = useStage();
const DESKTOP = { viewport: { width: 900, height: 560 } };

/** `page.heard` has each message that the hub has sent it since, through reloads too. */
async function listen(page) {
  page.heard = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => page.heard.push(Buffer.from(payload))));
  await page.reload();
  await button(page, "Send").or(button(page, "Enviar")).waitFor();
  return page;
}

async function say(page, text) {
  const field = page.locator(".say input:not([inert] *)").locator("visible=true");
  await field.fill(text);
  await field.press("Enter");
}

const reads = (page, text) => page.locator(".log:not([inert] *)").getByText(text).waitFor();
const strokesOf = (page) => page.evaluate(() => tickcli.room.shared.strokes);
const isInked = (page, [x, y]) =>
  until(
    page,
    ([x, y]) => {
      const canvas = document.querySelector("canvas");
      return canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] > 0;
    },
    [x, y],
  );

/** Picks the longest word, whose letters are in no message by chance. */
async function pick(page, lang) {
  const offers = await until(page, () => tickcli.room.me.secret.offers);
  const [word] = offers.toSorted((a, b) => b.en[0].length - a.en[0].length);
  await button(page, word[lang][0]).click();
  await page.getByRole("radio").first().waitFor();
  return [word.en[0], word.es[0]];
}

function assertNeverHeard(page, names) {
  for (const name of names) assert.ok(!Buffer.concat(page.heard).includes(name), `${name} was sent`);
}

test("Sketch is played to its end in two languages, by a slow phone, a latecomer and a drawer who leaves", async (t) => {
  const proxy = await startProxy(stage.hub(), { delay: 100 });
  t.after(() => proxy.close());
  const ann = await listen(await stage.example("sketch", DESKTOP));
  const invite = ann.url();
  const phone = { screen: "phone", locale: "es-MX" };
  const bea = await listen(await stage.visit(invite.replace(stage.hub().url, proxy.url), phone));
  // Loaded now, since a turn's clock does not wait for a busy machine.
  const cy = await stage.example("sketch", DESKTOP);
  await ann.evaluate(() => tickcli.room.rename("Ann"));
  await bea.evaluate(() => tickcli.room.rename("Bea"));

  await ann.getByLabel("Rounds").selectOption("1");
  await ann.getByLabel("Words").selectOption("Animals");
  await sees(bea, "Animales");
  await bea.getByRole("radio", { name: "👽" }).check({ force: true });
  await say(bea, "<b>hola</b>");
  await reads(ann, "<b>hola</b>");
  await assertAccessible(bea);
  // The names that the hub made up may be animals.
  bea.heard = [];
  await startMatch(ann, [bea]);
  await ann.locator(".layout .scores").getByText("👽").waitFor();

  // Ann draws. A stroke shows on the phone before it ends, and costs the same in a long list as in a short one.
  const first = await pick(ann, "en");
  const paper = ann.locator("canvas");
  async function strokeBytes() {
    const count = (await strokesOf(ann)).length;
    const [from, to] = [await pointOf(paper, -0.5, 0), await pointOf(paper, 0.5, 0)];
    const start = bea.heard.length;
    await ann.mouse.move(from.x, from.y);
    await ann.mouse.down();
    await ann.mouse.move(to.x, to.y);
    await until(bea, (count) => tickcli.room.shared.strokes[count].points.length === 4, count);
    await isInked(bea, [0.5, 0.5]);
    await ann.mouse.up();
    const FRAME = 4;
    return Math.max(...bea.heard.slice(start).map((message) => (message[0] === FRAME ? message.length : 0)));
  }
  const early = await strokeBytes();
  await ann.evaluate(() => {
    const dot = (n) => tickcli.room.act("draw", { type: "start", color: n % 10, size: 0, points: [2 * n, 20] });
    return Promise.all(Array.from({ length: 400 }, (_, n) => dot(n)));
  });
  await until(bea, () => tickcli.room.shared.strokes.length === 401);
  const late = await strokeBytes();
  t.diagnostic(`the largest frame of a stroke: ${early} bytes as the first, ${late} as the 402nd`);
  assert.ok(early > 0 && late < 100 && late <= early + 20);
  await button(ann, "Undo").click();
  await until(bea, () => tickcli.room.shared.strokes.length === 401);

  // A latecomer and a drawer who reloads get the picture. Nothing that anyone types gives the word away.
  await cy.evaluate((code) => tickcli.join({ code, name: "Cy" }).then(() => {}), invite);
  await isInked(cy, [0.5, 0.5]);
  await ann.reload();
  await sees(ann, first[0]);
  await isInked(ann, [0.5, 0.5]);
  await say(ann, `it is ${first[0]}`);
  await reads(ann, `it is ${first[0]}`);
  await say(cy, `maybe ${first[0]}?`);
  await reads(cy, "is close!");
  await say(cy, ` The ${first[0].toUpperCase()}! `);
  await say(cy, first[1]);
  await reads(ann, `Cy ${first[1]}`);
  await reads(bea, "¡Cy la adivinó!");
  await say(bea, "ni idea");
  for (const page of [ann, bea]) await reads(page, "ni idea");
  assertNeverHeard(bea, [...first, first[0].toUpperCase()]);

  // With its keyboard up, the phone still shows the picture, the chat and the field.
  await bea.setViewportSize({ width: 360, height: 330 });
  await frames(bea, 3);
  for (const name of ["canvas", ".layout .log", ".layout .say"]) {
    const { y, height } = await bea.locator(name).boundingBox();
    assert.ok(y >= 0 && y + height <= 330 && height >= (name === "canvas" ? 150 : 44), name);
  }
  await say(bea, first[1].normalize("NFD").replace(/\p{M}/gu, ""));
  await sees(bea, "La palabra era");
  assert.ok(Buffer.concat(bea.heard).includes(first[0]));
  await bea.setViewportSize({ width: 360, height: 640 });

  // The phone draws by touch, and sees its line while nothing gets through.
  ann.heard = [];
  const second = await pick(bea, "es");
  await bea.getByRole("radio", { name: "Rojo" }).tap();
  await bea.getByRole("radio", { name: "Grueso" }).tap();
  const touch = await fingersOn(bea);
  const spots = await Promise.all([-0.5, 0, 0.5].map((y) => pointOf(bea.locator("canvas"), 0, y)));
  proxy.set({ bytesPerSecond: 0 });
  await say(ann, "ready");
  await reads(ann, "ready");
  for (const finger of spots) await touch({ finger });
  await touch({});
  await isInked(bea, [0.5, 0.7]);
  assert.ok(((await strokesOf(bea))[0]?.points.length ?? 0) < 6);
  proxy.set({ bytesPerSecond: Infinity });
  await isInked(ann, [0.5, 0.7]);
  assert.deepEqual(
    (await strokesOf(ann)).map(({ color, size }) => [color, size]),
    [[3, 2]],
  );
  assertNeverHeard(ann, second);
  for (const page of [ann, cy]) await say(page, second[0]);

  // The latecomer has a turn too, and leaves in it.
  await pick(cy, "en");
  await assertAccessible(cy);
  await leave(cy);
  await sees(ann, "Nobody got it!");
  await button(ann, "Play again").waitFor();
  const { scores } = await ann.evaluate(() => ({ ...tickcli.room.shared }));
  const shown = await bea.locator(".lobby .scores b").allTextContents();
  assert.deepEqual(
    shown.map(Number),
    Object.values(scores).sort((a, b) => b - a),
  );
  assert.ok(shown.length === 2 && shown.every((score) => score >= 200), `${shown}`);
  await say(ann, "good game");
  await reads(bea, "good game");
  await assertRefereed(stage.hub(), ann, bea);
});
