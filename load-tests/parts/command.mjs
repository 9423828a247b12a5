// What every benchmark command shares: options in, a verdict and a JSON file out.
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, machine, totalmem } from "node:os";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const resultFile = (name) => fileURLToPath(new URL(`../results/${name}.json`, import.meta.url));

/** Each key of `defaults` is an option of that type. */
export function readOptions(defaults) {
  const type = (value) => ({ type: typeof value === "boolean" ? "boolean" : "string" });
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, type(value)])),
    });
    for (const [name, text] of Object.entries(values)) {
      if (typeof defaults[name] !== "number") continue;
      if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a whole number from 1, not "${text}".`);
      values[name] = Number(text);
    }
    return { ...defaults, ...values };
  } catch (error) {
    const list = Object.entries(defaults).map(([name, value]) => `  --${name} ${JSON.stringify(value)}`);
    console.error(`${error.message}\nThe options and their defaults:\n${list.join("\n")}`);
    process.exit(2);
  }
}

/**
 * Runs `measure(options)`, which resolves to `{targets: {sentence: met}, flaws: [why it is invalid], ...figures}`.
 * Exits with 0, with 1 for a missed target, or with 2 for a run that proves nothing.
 */
export async function benchmark(defaults, measure) {
  const { out, ...options } = readOptions({ ...defaults, out: resultFile(basename(process.argv[1], ".mjs")) });
  const result = await measure(options).catch((error) => {
    console.error(error);
    process.exit(2);
  });
  const { targets = {}, flaws } = result;
  for (const [target, met] of Object.entries(targets)) console.log(`${met ? "Met   " : "MISSED"} ${target}`);
  for (const flaw of flaws) console.log(`INVALID RUN: ${flaw}`);

  const hardware = { arch: machine(), cores: availableParallelism(), memory: totalmem(), node: process.version };
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(out, `${JSON.stringify({ at: new Date(), hardware, options, ...result }, null, 2)}\n`);
  console.log(`Written to ${out}`);
  process.exit(flaws.length ? 2 : Object.values(targets).every(Boolean) ? 0 : 1);
}
