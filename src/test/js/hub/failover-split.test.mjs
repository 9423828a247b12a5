import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const OWN_NETWORK = ["--user", "--map-root-user", "--net"];
const allowed = spawnSync("unshare", [...OWN_NETWORK, "ip", "link", "add", "probe", "type", "bridge"]).status === 0;
const skip = !allowed && "this machine does not let a test make network namespaces";

test("a node that is cut off gives its rooms up, and all talk again after the split heals", { skip }, async () => {
  const scenario = fileURLToPath(new URL("../support/split-scenario.mjs", import.meta.url));
  const child = spawn("unshare", [...OWN_NETWORK, process.execPath, scenario]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));

  const [exitCode] = await once(child, "close");

  assert.equal(exitCode, 0, output);
});
