// bin/cluster: runs three nodes and nginx until it is interrupted.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { findNginx, startNginx } from "./nginx.mjs";
import { choosePorts, readOptions, USAGE } from "./options.mjs";

const RUN = fileURLToPath(new URL("../../bin/run", import.meta.url));
const NODES = 3;
const START_PATIENCE_MS = 180_000;
const STOP_PATIENCE_MS = 5000;

/** @typedef {import("node:child_process").ChildProcess} Child */
/** @typedef {{name: string, port: number, adminPort: number, clusterPort: number, child?: Child}} Node */

/** @type {Set<Child>} */
const running = new Set();
/** @type {"starting" | "running" | "stopping"} */
let phase = "starting";
let folder = "";

/** @param {string} [problem] */
async function stop(problem) {
  if (phase === "stopping") return;
  phase = "stopping";
  if (problem) console.error(`roomhub: ${problem}`);
  const ended = [...running].map((child) => once(child, "close"));
  for (const child of running) child.kill();
  // For a node that was frozen by hand.
  setTimeout(() => {
    for (const child of running) child.kill("SIGKILL");
  }, STOP_PATIENCE_MS);
  await Promise.allSettled(ended);
  if (folder) rmSync(folder, { recursive: true, force: true });
  process.exit(problem ? 1 : 0);
}

/** @param {Child} child @param {() => void} ended */
function watch(child, ended) {
  running.add(child);
  child.once("close", () => {
    running.delete(child);
    if (phase !== "stopping") ended();
  });
}

/** @param {Node} node @param {Node[]} all @param {string[]} options */
function startNode(node, all, options) {
  const members = all.map(({ clusterPort }) => `127.0.0.1:${clusterPort}`).join(",");
  const own = `--cluster --members ${members} --cluster-port ${node.clusterPort} --bind 127.0.0.1 --port ${node.port}`;
  const child = spawn(RUN, [...own.split(" "), `--admin-port=${node.adminPort}`, ...options], {
    env: {
      ...process.env,
      ROOMHUB_DB: process.env.ROOMHUB_DB || `jdbc:sqlite:${join(folder, "roomhub.db")}`,
      ROOMHUB_TRUSTED_PROXIES: process.env.ROOMHUB_TRUSTED_PROXIES || "127.0.0.1",
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  node.child = child;
  createInterface(child.stderr).on("line", (line) => phase !== "stopping" && console.error(`${node.name} | ${line}`));
  watch(child, () => {
    node.child = undefined;
    if (phase === "starting") stop(`${node.name} could not start`);
    else console.log(`${node.name} has ended. Press Enter to start it again.`);
  });
}

/** @param {Node} node */
const describe = ({ name, child, port, clusterPort }) =>
  `${name}  pid ${child?.pid}  http://127.0.0.1:${port}/  (127.0.0.1:${clusterPort} in the monitor)`;

/** @param {string} url */
async function awaitReady(url) {
  const deadline = Date.now() + START_PATIENCE_MS;
  while (!(await fetch(`${url}readyz`).catch(() => null))?.ok) {
    if (Date.now() > deadline) throw new Error(`${url} did not become ready`);
    await sleep(200);
  }
}

/** @param {ReturnType<typeof readOptions>} options */
async function start({ bind, path, forNodes, ...wished }) {
  const nginx = findNginx();
  // This builds the jar if need be, once for all nodes.
  if (spawnSync(RUN, ["--help"], { stdio: ["ignore", "ignore", "inherit"] }).status !== 0) {
    throw new Error("The hub cannot be built or run");
  }
  const [port, adminPort, ...free] = await choosePorts([
    { port: wished.port, host: bind, option: "--port" },
    { port: wished.adminPort, option: "--admin-port" },
    ...Array(3 * NODES).fill({ port: 0 }),
  ]);
  free.sort((a, b) => a - b);
  /** @type {Node[]} */
  const nodes = Array.from({ length: NODES }, (_, at) => {
    const [port, adminPort, clusterPort] = free.slice(3 * at);
    return { name: `Node ${at + 1}`, port, adminPort, clusterPort };
  });
  folder = mkdtempSync(join(tmpdir(), "roomhub-cluster-"));

  console.log(`Starting ${NODES} nodes…`);
  const front = { address: `${bind}:${port}`, adminAddress: `127.0.0.1:${adminPort}`, path };
  watch(startNginx(nginx, folder, front, nodes), () => stop("nginx has ended"));
  for (const node of nodes) startNode(node, nodes, forNodes);
  const url = `http://${bind === "0.0.0.0" ? "127.0.0.1" : bind}:${port}${path}`;
  await Promise.all([url, ...nodes.map((node) => `http://127.0.0.1:${node.port}/`)].map(awaitReady));
  if (phase === "stopping") return;
  phase = "running";

  console.log(`
Roomhub is ready at ${url}
The monitor is at http://${front.adminAddress}/
${nodes.map(describe).join("\n")}

Start a match, find its node in the monitor, and end that node: kill PID hands its rooms over, kill -9 PID is a crash.
Ctrl-C stops everything.`);
  createInterface(process.stdin).on("line", () => {
    for (const node of nodes.filter(({ child }) => !child && phase === "running")) {
      startNode(node, nodes, forNodes);
      console.log(describe(node));
    }
  });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
const words = process.argv.slice(2);
try {
  if (words.includes("--help") || words.includes("-h")) console.log(USAGE);
  else await start(readOptions(words));
} catch (error) {
  await stop(/** @type {Error} */ (error).message);
}
