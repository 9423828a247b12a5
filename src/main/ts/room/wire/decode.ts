import type { Json, JsonObject } from "../api.ts";
import { type Draft, freeze } from "../state/json.ts";
import type { Mask } from "../state/mask.ts";
import { ByteReader, ByteWriter, malformed } from "./bytes.ts";
import { DeltaDecoder } from "./delta-decoder.ts";
import { type Call, emptyFrame, type Frame, type FromHub, type JsonFromHub, SHARED_SOURCE } from "./messages.ts";
import * as tag from "./tags.ts";

const SECRETS_STREAM = -1;
const NOTES_STREAM = -2;
const PAWNS_STREAM = -3;

const named = (input: ByteReader) => ({ name: input.string(), data: input.value() });

/** Reads what the hub sends on one socket. */
export class Decoder {
  /** By member number, or one of the numbers that no member has. */
  readonly #streams = new Map<number, DeltaDecoder>();
  readonly #playerFields: string[];
  #parts: ByteWriter | undefined;

  constructor(playerFields: string[] = []) {
    this.#playerFields = playerFields.sort();
  }

  /** Nothing comes of a part until the message that it belongs to is complete. */
  decode(data: string | ArrayBuffer | Uint8Array): FromHub | undefined {
    if (typeof data === "string") {
      const message = JSON.parse(data) as JsonFromHub;
      if (message.t === "room") for (const member of message.left ?? []) this.#streams.delete(member);
      return message;
    }
    const bytes = new Uint8Array(data);
    const type = bytes[0];
    const payload = bytes.subarray(1);
    if (type === tag.PART) {
      this.#parts = (this.#parts ?? new ByteWriter()).raw(payload);
      return undefined;
    }
    const input = new ByteReader(this.#parts?.raw(payload).finish() ?? payload);
    this.#parts = undefined;
    if (type === tag.PONG) return { t: "pong", id: input.uint(), now: input.uint() / tag.TICKS_PER_MS };
    if (type === tag.CALLS) {
      const calls: Call[] = [];
      while (input.more) calls.push({ member: input.uint(), number: input.uint(), ...named(input) });
      return { t: "calls", calls };
    }
    if (type === tag.INPUTS) {
      const inputs = [];
      while (input.more) {
        inputs.push({ member: input.uint(), number: input.uint(), lag: input.uint(), values: input.value() as Json[] });
      }
      return { t: "inputs", inputs };
    }
    if (type === tag.COPY) this.#streams.clear();
    else if (type !== tag.FRAME) malformed();
    const frame = emptyFrame(type === tag.COPY);
    while (input.more) this.#section(input, frame);
    return frame;
  }

  #delta(input: ByteReader, stream: number): JsonObject {
    if (!this.#streams.has(stream)) this.#streams.set(stream, new DeltaDecoder());
    return (this.#streams.get(stream) as DeltaDecoder).decode(input);
  }

  #digest(input: ByteReader, frame: Frame): void {
    const steps = input.value() as (number | false)[] | null;
    for (let left = input.uint(), member = 0; left--; ) {
      let bits = input.uint();
      member += bits % 2 ? input.uint() : 1;
      const fields: Draft = {};
      this.#playerFields.forEach((name, index) => {
        const step = steps?.[index];
        bits = Math.floor(bits / 2);
        if (step === false) fields[name] = bits % 2 > 0;
        else if (bits % 2) fields[name] = step ? step * input.int() : input.value();
      });
      frame.digest.push([member, fields]);
    }
  }

  #section(input: ByteReader, frame: Frame): void {
    const section = input.byte();
    const ready = !!(section & tag.READY);
    const rest = !!(section & tag.REST);
    const sample = (stream: number) => ({
      time: (frame.time ?? malformed()) - input.int() / tag.TICKS_PER_MS,
      ready,
      rest,
      snap: section & tag.SNAP ? (input.value() as Mask) : undefined,
      tree: this.#delta(input, stream),
    });
    if (section >= tag.PLAYER) {
      const member = section & tag.SHARED ? SHARED_SOURCE : input.uint();
      frame.samples.push([member, sample(member)]);
    } else if (section >= tag.POSE) {
      const member = input.uint();
      const pose = {
        time: input.uint() / tag.TICKS_PER_MS,
        ready,
        rest,
        snap: !!(section & tag.SNAP) || undefined,
        near: !!(section & tag.NEAR),
        tree: freeze(Object.fromEntries(this.#playerFields.map((name) => [name, input.value()]))),
      };
      frame.samples.push([member, pose]);
    } else if (section >= tag.PAWNS) frame.pawns = sample(PAWNS_STREAM);
    else if (section === tag.FAR) frame.far.push(input.uint());
    else if (section === tag.DIGEST) this.#digest(input, frame);
    else if (section === tag.TIME) frame.time = input.uint() / tag.TICKS_PER_MS;
    else if (section === tag.SECRETS) frame.secrets = this.#delta(input, SECRETS_STREAM);
    else if (section === tag.NOTES) frame.notes = this.#delta(input, NOTES_STREAM);
    else if (section === tag.VERDICT) frame.verdicts.push({ number: input.uint(), outcome: input.byte() });
    else if (section === tag.EFFECT) frame.effects.push({ member: input.uint(), ...named(input) });
    else if (section === tag.SAVED) frame.saved = { version: input.string(), data: input.value() };
    else if (section === tag.GONE) frame.things.push({ id: input.string(), gone: input.byte() });
    else if (section === tag.THING) {
      frame.things.push({
        id: input.string(),
        owner: input.uint(),
        time: input.uint() / tag.TICKS_PER_MS,
        fields: input.value() as JsonObject,
      });
    } else malformed();
  }
}
