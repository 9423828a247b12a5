import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Logger } from "vite";
import { Terminal } from "../../../main/ts/vite/terminal.ts";

const manifestIn = (folder: string) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

for (const template of ["react", "phaser"]) {
  test(`the ${template} template installs the versions that its types are checked against`, () => {
    const { dependencies, devDependencies } = manifestIn(`src/main/templates/${template}`);
    const { roomhub, ...others } = { ...dependencies, ...devDependencies };
    const ours = { ...manifestIn(".").devDependencies, ...manifestIn("tools/harness").devDependencies };
    assert.equal(roomhub, "file:vendor/roomhub.tgz");
    assert.deepEqual(others, Object.fromEntries(Object.keys(others).map((name) => [name, ours[name]])));
  });
}

test("a referee's line is shown once a second, and without what would steer a terminal", () => {
  const shown: string[] = [];
  const terminal = new Terminal({ info: (line: string) => void shown.push(line) } as Logger);
  const report = { level: "log", thrown: false, text: "a\u001b[2Jb", line: 1 } as const;
  for (let now = 0; now <= 1500; now += 20) terminal.report(report, "src/rules.ts:3", now);
  assert.deepEqual(shown, ["referee src/rules.ts:3 a [2Jb", "referee src/rules.ts:3 a [2Jb"]);
});
