// What a browser with a window needs on a machine without a desktop: a screen, a sound card and a home.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tempFolder } from "./hub.mjs";

const START_DEADLINE_MS = 60_000;

const groups = new Set();
function endGroup(pid) {
  try {
    if (groups.delete(pid)) process.kill(-pid, "SIGKILL");
  } catch {} // it has ended by itself
}
// First, so that nothing still writes to the folders that are removed at exit.
process.prependListener("exit", () => [...groups].forEach(endGroup));

/** The path of the first of these programs that is on PATH. */
export const findProgram = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** Starts a program in a process group of its own. `end()` ends it with all that it has started. */
export async function startProgram(name, args, env, stdio = ["ignore", "pipe", "ignore"]) {
  const child = spawn(name, args, { env, stdio, detached: true });
  await once(child, "spawn");
  groups.add(child.pid);
  return Object.assign(child, { end: () => endGroup(child.pid) });
}

/** Tries until it gives something true, for a program that does not say when it is ready. */
export async function whenReady(name, attempt) {
  for (const end = Date.now() + START_DEADLINE_MS; Date.now() < end; await sleep(50)) {
    if (await attempt()) return;
  }
  throw new Error(`${name} did not start.`);
}

async function startScreen(env) {
  const args = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"];
  const xvfb = await startProgram("Xvfb", args, env);
  let number = "";
  xvfb.stdout.on("data", (text) => (number += text));
  await whenReady("Xvfb", () => number.endsWith("\n"));
  env.DISPLAY = `:${number.trim()}`;
  // Asked politely, it removes its socket.
  return { end: () => (xvfb.kill() ? once(xvfb, "exit").then(xvfb.end) : xvfb.end()) };
}

/** Without PulseAudio the browsers find no sound card. */
export const hasSoundCard = !!findProgram("pulseaudio");

/** A PulseAudio of its own, whose only output leads nowhere. */
async function startSoundCard(env) {
  const socket = env.PULSE_SERVER.replace("unix:", "");
  const modules = ["module-null-sink norewinds=1", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no"];
  const server = await startProgram("pulseaudio", [...options, ...modules.map((module) => `--load=${module}`)], env);
  await whenReady("PulseAudio", () => existsSync(socket));
  return server;
}

/** The loudest sample, from 0 to 1, of the next half second that the sound card plays. */
async function loudness(env) {
  const rate = 8000;
  const args = ["--device=null.monitor", "--format=float32le", "--channels=1", `--rate=${rate}`, "--latency-msec=50"];
  const recorder = await startProgram("parec", args, env);
  let bytes = Buffer.alloc(0);
  recorder.stdout.on("data", (more) => (bytes = Buffer.concat([bytes, more])));
  await whenReady("The recording", () => bytes.length >= 2 * rate).finally(recorder.end);
  return Math.max(...Array.from({ length: rate / 2 }, (_, at) => Math.abs(bytes.readFloatLE(4 * at))));
}

/** The browsers' proxy for all but loopback. It passes nothing on, and they leave looking up names to it. */
async function startDeadEnd() {
  const server = createServer((_request, response) => response.writeHead(403).end());
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { port: server.address().port, end: () => server.close() };
}

/** `env` is all of a browser's environment, so that it reaches nothing of the user's own desktop. */
export async function startDesktop() {
  const home = tempFolder();
  const env = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    HOME: home,
    TMPDIR: home,
    XDG_RUNTIME_DIR: home,
    PULSE_SERVER: `unix:${join(home, "sound")}`,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
    GSETTINGS_BACKEND: "memory",
    NO_AT_BRIDGE: "1",
  };
  const parts = await Promise.all([startDeadEnd(), startScreen(env), ...(hasSoundCard ? [startSoundCard(env)] : [])]);
  return {
    env,
    proxyPort: parts[0].port,
    loudness: () => loudness(env),
    end: () => Promise.all(parts.map((part) => part.end())),
  };
}
