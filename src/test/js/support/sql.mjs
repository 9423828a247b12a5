// A second connection to a hub's database, through the hub's own driver, to lock it or take a table away.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { program, QUICK_START } from "../../../../tools/harness/hub.mjs";

/** `run` resolves once its statement has been carried out. */
export function connectTo(jdbcUrl) {
  const [, classPath] = program();
  const source = fileURLToPath(new URL("Sql.java", import.meta.url));
  const child = spawn("java", [...QUICK_START, "-cp", classPath, source, jdbcUrl], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async run(statement) {
      child.stdin.write(`${statement}\n`);
      for (let line; line?.value !== "done"; ) {
        line = await lines.next();
        if (line.done) throw new Error(`The database refused: ${statement}`);
      }
    },
    close: () => child.stdin.end(),
  };
}
