import type { Json, JsonObject, Spec } from "../../room/api.ts";
import { EMPTY } from "../../room/state/json.ts";
import { ByteWriter } from "../../room/wire/bytes.ts";
import { Decoder } from "../../room/wire/decode.ts";
import { DeltaEncoder } from "../../room/wire/delta-encoder.ts";
import { type Frame, SHARED_SOURCE } from "../../room/wire/messages.ts";
import type { Tap } from "../contract.ts";

const WINDOW_SECONDS = 3;
/** No member has this number. */
const PAWNS = -1;

/** Bytes a second. */
export interface Rates {
  readonly down: number;
  readonly up: number;
  /** What `down` is made of, the largest first. */
  readonly keys: readonly (readonly [key: string, rate: number])[];
}

/** One writer's state as it was last heard, with an encoder for each of its keys. */
interface Stream {
  tree: JsonObject;
  readonly encoders: Map<string, DeltaEncoder>;
}

const only = (tree: JsonObject, key: string): JsonObject => (tree[key] === undefined ? EMPTY : { [key]: tree[key] });

/** Weighs one screen's traffic. The totals are counted; a key's share is found by encoding its changes again. */
export class Meter {
  /** By whole second. */
  readonly #seconds = new Map<number, { down: number; up: number; readonly keys: Map<string, number> }>();

  tap(): Omit<Tap, "closed"> {
    let decoder = new Decoder();
    const streams = new Map<number, Stream>();
    return {
      sent: (data, bytes) => {
        this.#thisSecond().up += bytes;
        // An open world's frames can be read only with the player fields that the join names.
        const message: { t?: string; spec?: Spec } = typeof data === "string" ? JSON.parse(data) : {};
        if (message.t === "join") decoder = new Decoder(Object.keys(message.spec?.player ?? {}));
      },
      received: (data, bytes) => {
        this.#thisSecond().down += bytes;
        const message = decoder.decode(data);
        if (message?.t === "frame") this.#weigh(message, streams);
        else if (message?.t === "calls")
          for (const { name, data } of message.calls) this.#add(`act ${name}`, name, data);
        else if (message?.t === "room") for (const member of message.left ?? []) streams.delete(member);
      },
    };
  }

  rates(): Rates {
    const now = performance.now() / 1000;
    this.#thisSecond();
    const span = WINDOW_SECONDS + (now % 1);
    const keys = new Map<string, number>();
    let [down, up, explained] = [0, 0, 0];
    for (const second of this.#seconds.values()) {
      down += second.down / span;
      up += second.up / span;
      for (const [key, bytes] of second.keys) {
        keys.set(key, (keys.get(key) ?? 0) + bytes / span);
        explained += bytes / span;
      }
    }
    const largestFirst = [...keys].sort(([, a], [, b]) => b - a);
    return { down, up, keys: [...largestFirst, ["all else", Math.max(0, down - explained)]] };
  }

  #thisSecond() {
    const now = Math.floor(performance.now() / 1000);
    for (const second of this.#seconds.keys()) if (second < now - WINDOW_SECONDS) this.#seconds.delete(second);
    const totals = this.#seconds.get(now) ?? { down: 0, up: 0, keys: new Map<string, number>() };
    this.#seconds.set(now, totals);
    return totals;
  }

  #count(key: string, bytes: number): void {
    const { keys } = this.#thisSecond();
    if (bytes > 0) keys.set(key, (keys.get(key) ?? 0) + bytes);
  }

  #add(key: string, name: string, data: Json): void {
    this.#count(key, new ByteWriter().string(name).value(data).length);
  }

  #weigh(frame: Frame, streams: Map<number, Stream>): void {
    if (frame.copy) streams.clear();
    for (const [source, { tree, near }] of frame.samples) {
      if (near !== undefined) {
        // A pose carries every field whole.
        for (const [key, value] of Object.entries(tree))
          this.#count(`players.${key}`, new ByteWriter().value(value).length);
        continue;
      }
      const stream = streams.get(source) ?? { tree: EMPTY, encoders: new Map<string, DeltaEncoder>() };
      for (const key of Object.keys({ ...stream.tree, ...tree })) {
        if (stream.tree[key] === tree[key]) continue;
        const encoder = stream.encoders.get(key) ?? new DeltaEncoder();
        const out = new ByteWriter();
        out.splices = true;
        encoder.encode(out, only(stream.tree, key), only(tree, key));
        if (key in tree) stream.encoders.set(key, encoder);
        else stream.encoders.delete(key);
        // Less the delta's first byte, which all keys share on the wire.
        this.#count(`${source === SHARED_SOURCE ? "shared" : "players"}.${key}`, out.length - 1);
      }
      streams.set(source, { ...stream, tree });
    }
    if (frame.pawns) {
      const out = new ByteWriter();
      const stream = streams.get(PAWNS) ?? { tree: EMPTY, encoders: new Map([["", new DeltaEncoder()]]) };
      stream.encoders.get("")?.encode(out, stream.tree, frame.pawns.tree);
      streams.set(PAWNS, { ...stream, tree: frame.pawns.tree });
      this.#count("players, by the rules", out.length);
    }
    for (const { name, data } of frame.effects) this.#add(`fx ${name}`, name, data);
    for (const thing of frame.things)
      if ("fields" in thing) this.#add(`thing ${thing.fields.kind}`, thing.id, thing.fields);
  }
}
