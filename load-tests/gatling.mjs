// Runs Gatling workloads against nodes that it starts, or against the hubs that --hubs names.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { readOptions } from "./parts/command.mjs";
import { start } from "./parts/roomhub.mjs";

const WORKLOADS = ["standard", "actions", "lobby-storm", "reconnect-storm", "quick-match"];
const SIZES = { rooms: 20, "open-rooms": 5000, listers: 2000, askers: 2000, ramp: 20, seconds: 60 };
/** Every workload at once, just enough to show that it still works. */
const SMOKE = {
  workloads: WORKLOADS.join(","),
  rooms: 1,
  "open-rooms": 5,
  listers: 3,
  askers: 16,
  ramp: 1,
  seconds: 3,
};

const given = readOptions({ workloads: "standard", ...SIZES, nodes: 1, hubs: "", jvm: "", smoke: false });
const options = given.smoke ? { ...given, ...SMOKE } : given;
const list = (text) => text.split(",").map((item) => item.trim());
const refuse = (message) => {
  console.error(message);
  process.exit(2);
};

const workloads = [...new Set(list(options.workloads))];
if (!workloads.every((name) => WORKLOADS.includes(name))) refuse(`--workloads takes some of ${WORKLOADS.join(",")}.`);
if (options.hubs && !list(options.hubs).every((url) => /^https?:\/\/[^/]/.test(url))) {
  refuse("--hubs takes the addresses of your hub's galleries, such as https://games.example.com/.");
}

const local = options.hubs ? undefined : await start(options);
const urls = local?.urls ?? list(options.hubs);
const properties = {
  ...Object.fromEntries(Object.keys(SIZES).map((name) => [name, options[name]])),
  workloads,
  hubs: urls.map((url) => `${url.replace(/^http/, "ws").replace(/\/$/, "")}/ws`),
};
const maven = spawn(
  "mvn",
  [
    ...[
      "--batch-mode",
      "--no-transfer-progress",
      "--quiet",
      "-Dgatling.simulationClass=dev.roomhub.load.HubSimulation",
    ],
    ...Object.entries(properties).map(([name, value]) => `-Dload.${name}=${value}`),
    ...(options.smoke ? ["spotless:check"] : []),
    "gatling:test",
  ],
  { cwd: fileURLToPath(new URL(".", import.meta.url)), stdio: ["ignore", "inherit", "inherit"], detached: true },
);
// Gatling runs in a JVM that Maven starts, so an interrupted run ends the whole group.
const endGroup = () => process.kill(-maven.pid, "SIGKILL");
process.on("exit", endGroup);
const [exitCode] = await once(maven, "exit");
process.off("exit", endGroup);
await local?.stop();
process.exit(exitCode ?? 1);
