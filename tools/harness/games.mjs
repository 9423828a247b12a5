// Folders of games for a hub's --games, and the processes in which it runs their referees.
import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "./hub.mjs";

/** Writes `files`, by their paths, into `folder`. Each appears whole. */
export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(join(dirname(file), ".draft"), text);
    renameSync(join(dirname(file), ".draft"), file);
  }
  return folder;
}

/** A new folder with these files, such as "duel/referee.js". */
export const gamesFolder = (files = {}) => writeFiles(tempFolder(), files);

/** The ids of a hub's referee processes: all of them, or one game's. */
export function refereeProcesses(hub, game = "\\S+") {
  const rows = spawnSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).stdout.split("\n");
  const wanted = new RegExp(`^ *\\d+ +${hub.pid} .* roomhub-referee ${game}$`);
  return rows.filter((row) => wanted.test(row)).map((row) => Number.parseInt(row, 10));
}

/** False for one that has ended, even if nobody has reaped it. */
export const isRunning = (pid) =>
  /^ *[^ Z\n]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout);
