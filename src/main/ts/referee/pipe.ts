// The way to the hub: standard input and output, in frames that begin with their length.
import { writeSync } from "node:fs";

const STDOUT = 1;
const LENGTH_BYTES = 4;
const NO_LENGTH = new Uint8Array(LENGTH_BYTES);

/** Takes frames in turn, and ends the process when the hub has gone. */
export async function readFrames(take: (frame: Uint8Array) => Promise<void>): Promise<never> {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = LENGTH_BYTES;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) continue;
    let rest = Buffer.concat(chunks);
    for (;;) {
      needed = LENGTH_BYTES + (rest.length < LENGTH_BYTES ? 0 : rest.readUInt32BE());
      if (rest.length < needed) break;
      await take(rest.subarray(LENGTH_BYTES, needed));
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    held = rest.length;
  }
  process.exit();
}

/** Blocks, so that the hub has the answer even if the next request never ends. */
export function writeFrame(parts: readonly Uint8Array[]): void {
  const frame = Buffer.concat([NO_LENGTH, ...parts]);
  frame.writeUInt32BE(frame.length - LENGTH_BYTES);
  try {
    for (let sent = 0; sent < frame.length; ) sent += writeSync(STDOUT, frame, sent);
  } catch {
    process.exit(); // the hub has gone
  }
}
