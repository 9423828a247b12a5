// The last release, built from this repository's history and kept under target/.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { target } from "../../../../tools/harness/hub.mjs";

const COMMIT = "69ae7108a237f491f8b0c325373abcd1eea0dd71";
const SOURCES = ["cluster.xml", "package.json", "pom.xml", "src/build", "src/main", "tsconfig.json"];

const root = join(target, "..");
const home = join(target, `release-${COMMIT.slice(0, 7)}`);
const run = promisify(execFile);

/** Why the release cannot be built here, or false. */
export const noRelease =
  spawnSync("git", ["cat-file", "-e", `${COMMIT}^{commit}`], { cwd: root }).status !== 0 &&
  `this checkout lacks the released commit ${COMMIT}; a full clone has it`;

/** Points at the libraries where Maven keeps them, since packing them takes longer than compiling. */
function manifest(classpath) {
  const libraries = classpath.trim().split(delimiter);
  const lines = libraries.flatMap((library) => `${pathToFileURL(library)} `.match(/.{1,70}/g));
  return `Main-Class: dev.roomhub.Main\nEnable-Native-Access: ALL-UNNAMED\nClass-Path: \n ${lines.join("\n ")}\n`;
}

/** Leaves the jar and room.js in `cwd`/built. Being under target/, the bundler finds this checkout's node_modules. */
async function buildIn(cwd) {
  await run("git", ["archive", "--output", join(cwd, "sources.tar"), COMMIT, ...SOURCES], { cwd: root });
  await run("tar", ["-xf", "sources.tar"], { cwd });
  await Promise.all([
    run("mvn", ["--batch-mode", "--quiet", "-Pquick", "compile", "dependency:build-classpath"], { cwd }),
    run(process.execPath, ["src/build/bundle.mjs"], { cwd }),
  ]);
  mkdirSync(join(cwd, "built"));
  writeFileSync(join(cwd, "manifest"), manifest(readFileSync(join(cwd, "target/classpath.txt"), "utf8")));
  await run("jar", ["-c0fm", "built/roomhub.jar", "manifest", "-C", "target/classes", "."], { cwd });
  renameSync(join(cwd, "target/classes/webroot/room.js"), join(cwd, "built/room.js"));
}

/** A page of docs/ as it was released. */
export const releasedDoc = async (name) => (await run("git", ["show", `${COMMIT}:docs/${name}`], { cwd: root })).stdout;

/** Resolves the released `jar`, for `startHub`, and the `tickcli` of its room.js. */
export async function loadRelease() {
  if (!existsSync(home)) {
    // Built aside, so that an interrupted build is never taken for a whole one.
    const draft = mkdtempSync(`${home}-draft-`);
    try {
      await buildIn(draft);
      renameSync(join(draft, "built"), home);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return { jar: join(home, "roomhub.jar"), tickcli: createRequire(import.meta.url)(join(home, "room.js")) };
}
