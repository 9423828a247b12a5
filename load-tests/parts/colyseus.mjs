import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";

/** Installs the peer, and gives its contender. */
export function colyseus() {
  if (availableParallelism() > 3) {
    throw new Error("Both servers get the same two cores: start this with taskset -c 0,1.");
  }
  const folder = new URL("../colyseus/", import.meta.url);
  execFileSync("npm", ["run", "--silent", "deps"], { cwd: folder, stdio: "inherit" });
  return new URL("contender.mjs", folder).href;
}
