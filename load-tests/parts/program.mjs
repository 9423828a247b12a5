import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const START_DEADLINE_MS = 120_000;

/** Starts a server that prints `port N` once it listens on loopback. It ends with this process at the latest. */
export async function startProgram(command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  const exited = once(child, "exit");
  const tooSlow = setTimeout(kill, START_DEADLINE_MS);
  for await (const line of createInterface(child.stdout)) {
    const [, port] = /^port (\d+)$/.exec(line) ?? [];
    if (!port) continue;
    clearTimeout(tooSlow);
    return { urls: [`http://127.0.0.1:${port}`], pids: [child.pid], stop: () => kill() && exited };
  }
  throw new Error(`${command} ${args.join(" ")} did not start.`);
}
