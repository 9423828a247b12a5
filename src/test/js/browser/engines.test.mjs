// The examples of docs/engines.md with the real libraries, under a referee, and the hooks of roomhub/react.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { cssAsText } from "../../../../tools/build/css-as-text.mjs";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { codeBlocks } from "../support/docs.mjs";
import { frames, start, until, usePages } from "../support/play.mjs";

const checkout = join(target, "..");
const [rules, pixi, phaser] = codeBlocks("engines.md", "js");
const [react] = codeBlocks("engines.md", "jsx");
const games = tempFolder();
writeFiles(games, { "dots/rules.js": rules, "dots/referee.js": 'import { rules } from "./rules.js"; Game(rules);' });

async function bundle(contents, options) {
  const entry = (name) => `./src/main/ts/package/${name}.ts`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: join(games, "dots") },
    absWorkingDir: checkout,
    nodePaths: [join(checkout, "node_modules")],
    alias: { roomhub: entry("game"), "roomhub/react": entry("react") },
    define: { PLAIN_SCRIPT: "false" },
    plugins: [cssAsText],
    bundle: true,
    format: "esm",
    jsx: "automatic",
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

const RENDER = `import { StrictMode } from "react";
  import { createRoot } from "react-dom/client";
  window.root = createRoot(document.body.appendChild(document.createElement("div")));
  root.render(<StrictMode><App /></StrictMode>);`;

/** Keeps the x of each dot that the latest frame has drawn. */
const spyOn = (Graphics, circle) => `let xs = [];
  window.shown = () => xs;
  for (const [name, note] of [["clear", () => (xs = [])], ["${circle}", (x) => xs.push(x)]]) {
    const method = ${Graphics}.prototype[name];
    ${Graphics}.prototype[name] = function (...args) { return note(...args), method.apply(this, args); };
  }`;

const HOOKS = `import { useState } from "react";
  import { tickcli } from "roomhub";
  import { useGame, useMatch, useRoom } from "roomhub/react";
  globalThis.renders = { names: 0, count: 0 };
  function Names() {
    renders.names++;
    return <p id="names">{useRoom((room) => ({ all: room.players }))?.all.map((p) => p.name).join() ?? "outside"}</p>;
  }
  function Count({ g }) {
    renders.count++;
    return <p id="count">{useMatch(g, (g) => g.shared.tally.count) ?? "no match"}</p>;
  }
  function Clock({ g }) {
    return <p id="clock">{useMatch(g, (g) => g.now)}</p>;
  }
  export function App() {
    const [[by, teams], set] = useState([1, 0]);
    const g = useGame(
      {
        title: "Hooks",
        canvas: false,
        multiplayer: { teams },
        setup: (g) => g.shared.set({ tally: { count: 0 } }),
        host: (g) => g.shared.set({ ball: { x: g.now } }),
        onAction: (g) => g.shared.set({ tally: { count: g.shared.tally.count + by } }),
      },
    );
    Object.assign(globalThis, { g, set });
    return <><Names /><Count g={g} /><Clock g={g} /></>;
  }`;

const DOTS = {
  react: `${react}${RENDER}
    window.shown = () => [...document.querySelectorAll("circle")].map((dot) => dot.cx.baseVal.value);`,
  pixi: `${pixi}${spyOn("Graphics", "circle")}`,
  phaser: `${phaser}${spyOn("Phaser.GameObjects.Graphics", "fillCircle")}`,
};

for (const [name, source] of Object.entries({ ...DOTS, hooks: `${HOOKS}${RENDER}` })) {
  const folder = name === "hooks" ? name : "dots";
  writeFiles(games, {
    [`${folder}/${name}.js`]: await bundle(source),
    [`${folder}/${name}.html`]: `<!doctype html><meta charset="utf-8"><body><script type="module" src="${name}.js"></script>`,
  });
}
writeFiles(games, {
  "bare/index.html": '<!doctype html><script src="room.js"></script><script src="game.js"></script>',
});
const site = usePages(() => startHub({ args: ["--games", games] }));

for (const name of Object.keys(DOTS)) {
  test(`with ${name} a guest on a slow link uses the card, sees their own move at once, and is seen to glide`, async (t) => {
    const path = `/games/dots/${name}.html`;
    const proxy = await startProxy(site.hub, { delay: 150 });
    t.after(() => proxy.close());
    const first = await site.enter(site.hub.url + path);
    const guest = await site.enter(proxy.url + path + new URL(first.url()).search);
    await guest.getByRole("button", { name: "Change my name" }).click();
    await guest.keyboard.type("wasd d\n");
    await first.getByText("wasd d").waitFor();
    await start(first, guest);
    for (const page of [first, guest]) await until(page, () => shown().length === 2 && shown()[1] > 10);
    assert.equal(await guest.evaluate(() => tickcli.room.refereed), true);

    await first.evaluate(() => {
      window.places = [];
      const look = () => places.push(shown()[1]) && requestAnimationFrame(look);
      look();
    });
    const framesUntilMove = await guest.evaluate(async () => {
      const [, x] = shown();
      const code = x < 200 ? "ArrowRight" : "ArrowLeft";
      dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
      let count = 0;
      for (; shown()[1] === x && count < 100; count++) await new Promise(requestAnimationFrame);
      return count;
    });
    // The round trip takes 18 frames.
    assert.ok(framesUntilMove <= 6, `${framesUntilMove} frames`);
    await until(first, () => Math.abs(places.at(-1) - 200) > 189);
    const places = await first.evaluate(() => places);
    // The rules move a dot by whole steps of 200 / 60, so any other place is interpolated.
    const isBetweenSteps = (x) => Math.abs(Math.sin(((x - places[0]) / (200 / 60)) * Math.PI)) > 0.1;
    assert.ok(
      places.some((x) => x > 10 && x < 390 && isBetweenSteps(x)),
      `${places}`,
    );
  });
}

test("the shell's loop stands back for a game's own, which sees each press once, and takes over when that pauses", async () => {
  const page = await site.open(`${site.hub.url}/games/bare/`);
  await page.evaluate(() => {
    window.seen = { own: 0, shell: 0, steps: 0, presses: 0, early: 0 };
    let isOwn = false;
    let tickedAt = 0;
    window.g = Game({
      canvas: false,
      buttons: [{ id: "fire", key: "f" }],
      host: () => seen.steps++,
      frame() {
        seen[isOwn ? "own" : "shell"]++;
        // A busy machine may pause the game's loop too.
        if (!isOwn && performance.now() - tickedAt < 100) seen.early++;
      },
    });
    const loop = () => {
      requestAnimationFrame(loop);
      if (window.paused) return;
      isOwn = true;
      tickedAt = performance.now();
      g.tick((g) => {
        seen.presses += g.pressed("fire");
      });
      isOwn = false;
    };
    loop();
  });
  await frames(page, 5);
  assert.deepEqual(await page.evaluate(() => [g.ready, seen.own]), [false, 0]);
  await start(page);
  await until(page, () => seen.own > 30 && seen.steps > 30);
  await page.keyboard.press("f");
  await until(page, () => seen.presses);
  await frames(page, 5);
  const { steps, shell, presses, early } = await page.evaluate(() => Object.assign(window, { paused: true }).seen);
  assert.deepEqual({ presses, early }, { presses: 1, early: 0 });
  await until(page, ([steps, shell]) => seen.steps > steps + 20 && seen.shell > shell + 10, [steps, shell]);

  await page.evaluate(() => void Game({ canvas: false, frame: (g) => g.tick() }));
  await page.getByText("g.tick cannot be used in a callback").waitFor();
  assert.equal(page.errors.splice(0).length, 1);
});

test("the hooks render only what has changed, take the latest callbacks, and end the game with their component", async () => {
  const page = await site.enter(`${site.hub.url}/games/hooks/hooks.html`);
  const text = (id, wanted) => until(page, ([id, wanted]) => window[id].textContent === wanted, [id, wanted]);
  await page.evaluate(() => tickcli.room.rename("Ada"));
  await text("names", "Ada");
  await text("count", "no match");
  await start(page);
  await text("count", "0");
  const before = await page.evaluate(() => [{ ...renders }, clock.textContent]);
  await until(page, (then) => Number(clock.textContent) > Number(then) + 0.5, before[1]);
  assert.deepEqual(await page.evaluate(() => renders), before[0]);

  await page.evaluate(() => g.act("add"));
  await page.evaluate(() => set([10, 0]));
  await until(page, (count) => renders.names > count, before[0].names);
  await frames(page, 2);
  await page.evaluate(() => g.act("add"));
  await text("count", "11");
  await page.evaluate(() => g.room.start());
  await text("count", "0");

  await page.evaluate(() => set([1, 2]));
  await until(page, () => g.teams.length === 2);
  assert.equal(await page.locator("roomhub-ui").count(), 1);
  await page.evaluate(() => root.unmount());
  assert.equal(await page.locator("roomhub-ui").count(), 0);
  await until(page, () => !tickcli.room);
  assert.deepEqual(
    page.consoleErrors.filter((line) => !line.includes("404")),
    [],
  );
});

test("on a server the hooks give nothing, and join nothing", async () => {
  const source = `${HOOKS}
    import { renderToString } from "react-dom/server";
    export const html = renderToString(<App />);
    export const { room } = tickcli;`;
  const script = await bundle(source, { platform: "node", format: "cjs" });
  const module = { exports: {} };
  new Function("module", "require", script)(module, process.getBuiltinModule);
  const { html, room } = module.exports;
  assert.deepEqual([html, room], ['<p id="names">outside</p><p id="count">no match</p><p id="clock"></p>', null]);
});
