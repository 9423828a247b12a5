import type { JsonObject } from "../api.ts";
import { ByteWriter } from "./bytes.ts";
import type { Change, FromPage, Sample, Write } from "./messages.ts";
import * as tag from "./tags.ts";

const PART_BYTES = 16 * 1024;

const ticks = (time: number): number => Math.max(0, Math.round(time * tag.TICKS_PER_MS));

const writeChange = (out: ByteWriter, change: Change) =>
  change.compare ? change.encoder.write(out, change.compare) : change.encoder.encode(out, change.before, change.tree);

function writeSample(out: ByteWriter, section: number, sample: Sample & Change): void {
  const flags = (sample.ready ? tag.READY : 0) | (sample.rest ? tag.REST : 0) | (sample.snap ? tag.SNAP : 0);
  out.byte(section | flags).uint(ticks(sample.time));
  if (sample.snap) out.value(sample.snap);
  writeChange(out, sample);
}

function writeSections(out: ByteWriter, write: Write): void {
  const as = (bot?: number) => (bot ? out.byte(tag.BOT).uint(bot) : out);
  for (const sample of write.bots ?? []) writeSample(as(sample.bot), tag.PLAYER, sample);
  if (write.player) writeSample(out, tag.PLAYER, write.player);
  if (write.shared) writeSample(out, tag.SHARED, write.shared);
  if (write.pawns) writeSample(out, tag.PAWNS, write.pawns);
  for (const { number, lag, values } of write.inputs ?? []) out.byte(tag.INPUT).uint(number).uint(lag).value(values);
  if (write.secrets) writeChange(out.byte(tag.SECRETS), write.secrets);
  if (write.notes) writeChange(out.byte(tag.NOTES), write.notes);
  for (const { id, time, fields, bot } of write.things ?? [])
    as(bot).byte(tag.THING).string(id).uint(ticks(time)).value(fields);
  for (const id of write.gone ?? []) out.byte(tag.GONE).string(id);
  for (const { name, data, bot } of write.effects ?? []) as(bot).byte(tag.EFFECT).string(name).value(data);
  for (const { member, number, outcome } of write.verdicts ?? [])
    out.byte(tag.VERDICT).uint(member).uint(number).byte(outcome);
  if (write.over) out.byte(tag.OVER).value(write.over as JsonObject);
  if (write.active) out.byte(tag.ACTIVE);
  if (write.beat) out.byte(tag.BEAT);
}

function inParts(bytes: Uint8Array): Uint8Array[] {
  if (bytes.length <= PART_BYTES) return [bytes];
  const parts: Uint8Array[] = [];
  for (let start = 1; start < bytes.length; start += PART_BYTES) {
    const end = start + PART_BYTES;
    const part = bytes.slice(start - 1, end);
    part[0] = end < bytes.length ? tag.PART : (bytes[0] as number);
    parts.push(part);
  }
  return parts;
}

/** The WebSocket messages that carry `message`. */
export const encode = (message: FromPage, splices?: boolean): (string | Uint8Array)[] =>
  encodeWhole(message, splices).flatMap<string | Uint8Array>((data) =>
    typeof data === "string" ? data : inParts(data),
  );

/** The same with none cut into parts. */
export function encodeWhole(message: FromPage, splices?: boolean): (string | Uint8Array)[] {
  const out = new ByteWriter();
  out.splices = splices;
  if (message.t === "write") {
    writeSections(out.byte(tag.WRITE).uint(message.match).uint(message.epoch), message);
  } else if (message.t === "acts") {
    if (message.seenAt) out.byte(tag.AIMED_ACTS).uint(ticks(message.seenAt));
    else out.byte(tag.ACTS);
    out.uint(message.match).uint(message.answered).uint(message.first);
    for (const { name, data } of message.actions) out.string(name).value(data);
  } else if (message.t === "save") {
    const { match, epoch } = message;
    out.byte(tag.SAVE).uint(message.id).value(message.data);
    // A write without sections says when the save that follows it was made.
    return [...encodeWhole({ t: "write", match, epoch }), out.finish()];
  } else if (message.t === "patch") {
    out.byte(tag.PROFILE).uint(message.id);
    for (const patch of message.patches) out.value(patch);
  } else if (message.t === "ping") {
    out.byte(tag.PING).uint(message.id).uint(Math.ceil(message.rtt));
  } else {
    return [JSON.stringify(message)];
  }
  return [out.finish()];
}
