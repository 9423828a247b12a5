// A project that `new --template` writes, used as its author would, in a folder outside the checkout.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { freePorts, program, QUICK_START, tempFolder } from "../../../../tools/harness/hub.mjs";

const DEADLINE_MS = 90_000;
const run = promisify(execFile);

export async function eventually(check, describe) {
  for (const began = performance.now(); !(await check()); await sleep(20)) {
    if (performance.now() - began > DEADLINE_MS) throw new Error(`Never true: ${describe()}`);
  }
}

/** A hub that runs from classes has no jar to copy, so this makes one that only names them. */
async function jarOfClasses() {
  const [, classPath, main] = program();
  const paths = classPath.split(delimiter).map((path, i) => pathToFileURL(i ? path : `${path}/`).href);
  const [manifest, jar] = ["manifest", "hub.jar"].map((name) => join(tempFolder(), name));
  writeFileSync(manifest, `Main-Class: ${main}\nClass-Path: ${paths.join("\n  ")}\n`);
  await run("jar", ["--create", "--file", jar, "--manifest", manifest]);
  return jar;
}

export async function newProject(name, template) {
  const folder = join(tempFolder(), name);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ROOMHUB_|NODE_TEST)/.test(name));
  const env = { ...Object.fromEntries(inherited), NO_COLOR: "1", LC_ALL: "C.UTF-8" };
  if (process.env.ROOMHUB_CLASSES) env.ROOMHUB_JAR = await jarOfClasses();
  const npm = (...words) => run("npm", words, { cwd: folder, env });
  await run("java", [...QUICK_START, ...program(), "new", folder, "--template", template], { env });
  await npm("install", "--prefer-offline", "--no-audit");

  return {
    folder,
    env,
    npm,
    edit(file, from, to) {
      const text = readFileSync(join(folder, file), "utf8");
      if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
      writeFileSync(join(folder, file), text.replace(from, to));
    },

    /** `npm run dev`, in a process group of its own as in a terminal, until the test ends. */
    async dev(t) {
      const [port] = await freePorts(1);
      const words = ["run", "dev", "--", "--host", "127.0.0.1", "--port", `${port}`];
      const child = spawn("npm", words, { cwd: folder, env, detached: true });
      const closed = once(child, "close");
      const signal = (name) => {
        try {
          process.kill(-child.pid, name);
        } catch {}
      };
      t.after(() => signal("SIGKILL"));
      let output = "";
      for (const stream of [child.stdout, child.stderr])
        stream.setEncoding("utf8").on("data", (text) => (output += text));
      const prints = (pattern) =>
        eventually(
          () => pattern.test(output),
          () => `${pattern} in\n${output}`,
        );
      await prints(/Local:/);
      return {
        port,
        url: `http://127.0.0.1:${port}`,
        /** The processes of the group, as `[pid, command]`. */
        async processes() {
          const { stdout } = await run("ps", ["-A", "-ww", "-o", "pgid=,stat=,pid=,args="]);
          const rows = Array.from(stdout.matchAll(/^ *(\d+) +[^Z ]\S* +(\d+) (.*)$/gm));
          return rows.filter(([, group]) => +group === child.pid).map(([, , pid, command]) => [+pid, command]);
        },
        /** Waits for a match in what has been printed after the last match. */
        async prints(pattern) {
          await prints(pattern);
          output = output.slice(output.search(pattern)).replace(pattern, "");
        },
        async pressControlC() {
          signal("SIGINT");
          await closed;
        },
      };
    },
  };
}
