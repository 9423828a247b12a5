// The referee's process: runs one game's rules for many rooms. It answers the hub's requests one at a time and in order,
// so the hub knows that the first one without an answer is the one that is running.
import "./plain-state.ts";
import { toUtf8 } from "../room/state/text.ts";
import { ByteReader, ByteWriter } from "../room/wire/bytes.ts";
import { startGuard } from "./guard.ts";
import { MemoryWatch } from "./memory-watch.ts";
import { readFrames, writeFrame } from "./pipe.ts";
import { PipedRoom } from "./piped-room.ts";
import { promisesHaveRun } from "./promises.ts";
import { Reports } from "./reports.ts";
import { Script, type Sources } from "./script.ts";

const [LOAD, OPEN, TURN, INSPECT, CLOSE, TRY] = [1, 2, 3, 4, 5, 6];

const guard = startGuard();
const memory = new MemoryWatch(guard);
const reports = new Reports();
const rooms = new Map<number, PipedRoom>();
let script: Script;

// An error from deep inside `set` must still show the game's line.
Error.stackTraceLimit = 200;
// What room.js's parts call for an error of the game's.
globalThis.reportError = (error) => reports.error(error);
// What stops the hub often reaches its whole group, and it needs this process until its rooms are stored.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.on("unhandledRejection", reportError);
process.on("uncaughtException", reportError);

async function open(run: number, namespace: string, slot: string): Promise<void> {
  const game = (await script.evaluate()).find(({ spec }) => spec.namespace === namespace && spec.slot === slot);
  if (!game) throw new Error("referee.js did not call Game for this slot, though it did before.");
  rooms.set(run, new PipedRoom(game));
}

/** Gives the parts of the reply's body. */
async function perform(kind: number, run: number, input: ByteReader): Promise<Uint8Array[]> {
  if (kind === TURN) {
    const room = rooms.get(run);
    room?.beginTurn(input);
    await promisesHaveRun();
    return room?.endTurn() ?? [];
  }
  if (kind === LOAD || kind === TRY) {
    const sources: Sources = JSON.parse(input.string());
    reports.follow(sources);
    script = new Script(sources, reports);
    if (kind === TRY) return [toUtf8(JSON.stringify(await script.describe()))];
  } else if (kind === OPEN) await open(run, input.string(), input.string());
  else if (kind === CLOSE) rooms.delete(run);
  else if (kind === INSPECT) return [toUtf8(JSON.stringify(rooms.get(run)?.inspect() ?? null))];
  return [];
}

async function answer(request: Uint8Array): Promise<void> {
  const began = performance.now();
  memory.arm();
  guard.busy = true;
  const input = new ByteReader(request);
  const [kind, run] = [input.byte(), input.uint()];
  const body = await perform(kind, run, input).catch((error) => reports.error(error));
  await promisesHaveRun();
  if (kind === OPEN) memory.opened(run);
  else if (kind === CLOSE) memory.closed(run);
  const greediest = memory.weigh(run);
  guard.busy = false;

  const out = new ByteWriter().byte(+!body).uint(greediest).uint(guard.residentKb);
  out.uint(Math.round((performance.now() - began) * 1000));
  const taken = reports.take();
  out.uint(taken.length);
  for (const report of taken) out.string(JSON.stringify(report));
  writeFrame([out.finish(), ...(body ?? [])]);
}

readFrames(answer);
