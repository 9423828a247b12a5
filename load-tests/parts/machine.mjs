// What Linux and jcmd say about processes.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { refereeProcesses } from "../../tools/harness/games.mjs";

/** /proc counts in hundredths of a second on x86-64 and Arm alike. */
const TICKS = 100;
const SPARE_FILES = 500;

const read = (path) => readFileSync(path, "utf8");
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);

const statOf = (pid) => read(`/proc/${pid}/stat`).split(") ").at(-1).split(" ");

/** User and system time of all the process's threads. */
export const cpuSeconds = (pid) => sum(statOf(pid).slice(11, 13)) / TICKS;

/** The same for a server, with its referees' processes, those that have ended too. */
export const serverCpuSeconds = (pid) =>
  sum(statOf(pid).slice(11, 15)) / TICKS + sum(refereeProcesses({ pid }).map(cpuSeconds));

/** To the nanosecond, but only of the threads that these processes still have, whose names begin with `named`. */
export const exactCpuMs = (pids, named = "") =>
  sum(
    pids.flatMap((pid) =>
      readdirSync(`/proc/${pid}/task`).map((thread) => {
        try {
          const folder = `/proc/${pid}/task/${thread}`;
          return read(`${folder}/comm`).startsWith(named) ? read(`${folder}/schedstat`).split(" ")[0] : 0;
        } catch {
          return 0; // It has just ended.
        }
      }),
    ),
  ) / 1e6;

/** What these processes have written to pipes, sockets and files. */
export const writtenBytes = (pids) => sum(pids.map((pid) => /wchar: (\d+)/.exec(read(`/proc/${pid}/io`))[1]));

/** The resident memory of a hub's referees. */
export const refereeBytes = (pid) =>
  1024 * sum(refereeProcesses({ pid }).map((child) => /VmRSS:\s+(\d+)/.exec(read(`/proc/${child}/status`))[1]));

/** What the process has written to the disk alone. */
export const diskBytes = (pid) => Number(/^write_bytes: (\d+)/m.exec(read(`/proc/${pid}/io`))[1]);

/** What a hypervisor took away from all cores. */
export const stolenSeconds = () => read("/proc/stat").split(/\s+/)[8] / TICKS;

/** The time of all programs, with what was stolen. */
export function machineCpuSeconds() {
  const [, user, nice, system, , , irq, softIrq] = read("/proc/stat").split(/\s+/);
  return sum([user, nice, system, irq, softIrq]) / TICKS + stolenSeconds();
}

/** The numbers of the cores that this process may run on. */
export const allowedCores = () =>
  /Cpus_allowed_list:\s+(\S+)/
    .exec(read("/proc/self/status"))[1]
    .split(",")
    .flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    });

export function needSockets(count) {
  const files = Number(/Max open files\s+(\d+)/.exec(read("/proc/self/limits"))[1]);
  const [low, high] = read("/proc/sys/net/ipv4/ip_local_port_range").split(/\s+/).map(Number);
  const need = count + SPARE_FILES;
  if (files < need) throw new Error(`This run needs ${need} open files, and ulimit -n allows ${files}.`);
  if (high - low < need) throw new Error(`This run needs ${need} ports: widen net.ipv4.ip_local_port_range.`);
}

async function jcmd(pid, command) {
  const limits = { maxBuffer: 64 * 1024 * 1024, timeout: 120_000 };
  return (await promisify(execFile)("jcmd", [String(pid), command], limits)).stdout;
}

/** What outlives a full collection in these JVMs: its `bytes`, and `count(pattern)` of objects by class name. */
export async function liveHeap(pids) {
  const histograms = await Promise.all(pids.map((pid) => jcmd(pid, "GC.class_histogram")));
  const rows = [...histograms.join("\n").matchAll(/^ *\d+: +(\d+) +(\d+) +(\S+)/gm)];
  if (!rows.length) throw new Error(`jcmd gave no histogram: ${histograms}`);
  return {
    bytes: sum(rows.map((row) => row[2])),
    count: (pattern) => sum(rows.filter((row) => pattern.test(row[3])).map((row) => row[1])),
  };
}

/** Direct buffers, however they were allocated. Needs -XX:NativeMemoryTracking=summary. */
export async function directBytes(pids) {
  const summaries = await Promise.all(pids.map((pid) => jcmd(pid, "VM.native_memory")));
  return 1024 * sum(summaries.map((summary) => /Other \(reserved=\d+KB, committed=(\d+)KB/.exec(summary)[1]));
}
