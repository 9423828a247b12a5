// The primitives of docs/protocol.md. Integers go up to 2^53, so they use arithmetic and not bit operators.
import type { Json } from "../api.ts";
import { type Draft, freeze, isList } from "../state/json.ts";
import { MAX_NESTING } from "../state/limits.ts";
import { toUtf8 } from "../state/text.ts";

const NULL = 0;
const FALSE = 1;
const TRUE = 2;
const WHOLE = 3;
const THOUSANDTHS = 4;
const FLOAT = 5;
const STRING = 6;
const LIST = 7;
const OBJECT = 8;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const floatBytes = new Uint8Array(8);
const floatView = new DataView(floatBytes.buffer);

export const zigzag = (n: number): number => (n < 0 ? -2 * n - 1 : 2 * n);
export const unzigzag = (n: number): number => (n % 2 ? -(n + 1) / 2 : n / 2);

/** The number as a count of thousandths, when that loses nothing. */
export function thousandths(value: number): number | undefined {
  const count = Math.round(value * 1000);
  return Math.abs(count) <= 2 ** 45 && count / 1000 === value ? count : undefined;
}

export function malformed(): never {
  throw new Error("The hub sent a malformed message.");
}

export class ByteWriter {
  /** Whoever reads these bytes knows `SPLICE` in deltas. */
  splices: boolean | undefined;
  #bytes = new Uint8Array(64);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(4 * (this.#length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }

  byte(value: number): this {
    this.#reserve(1);
    this.#bytes[this.#length++] = value;
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
    return this;
  }

  uint(value: number): this {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.byte((rest % 128) + 128);
    return this.byte(rest);
  }

  float(value: number): this {
    floatView.setFloat64(0, value);
    return this.raw(floatBytes);
  }

  /** Their count, then the bytes. */
  bytes(bytes: Uint8Array): this {
    return this.uint(bytes.length).raw(bytes);
  }

  string(text: string): this {
    return this.bytes(toUtf8(text));
  }

  value(value: Json): this {
    if (value === null) return this.byte(NULL);
    if (typeof value === "boolean") return this.byte(value ? TRUE : FALSE);
    if (typeof value === "string") return this.byte(STRING).string(value);
    if (typeof value === "number") {
      const count = thousandths(value);
      if (count === undefined) return this.byte(FLOAT).float(value);
      return count % 1000 ? this.byte(THOUSANDTHS).uint(zigzag(count)) : this.byte(WHOLE).uint(zigzag(value));
    }
    if (isList(value)) {
      this.byte(LIST).uint(value.length);
      for (const item of value) this.value(item);
    } else {
      const entries = Object.entries(value);
      this.byte(OBJECT).uint(entries.length);
      for (const [key, item] of entries) this.string(key).value(item);
    }
    return this;
  }

  finish(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get more(): boolean {
    return this.#at < this.#bytes.length;
  }

  #take(count: number): Uint8Array {
    const start = this.#at;
    this.#at += count;
    return this.#at > this.#bytes.length ? malformed() : this.#bytes.subarray(start, this.#at);
  }

  byte(): number {
    return this.#bytes[this.#at++] ?? malformed();
  }

  uint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value < 2 ** 53 ? value : malformed();
    }
  }

  int(): number {
    return unzigzag(this.uint());
  }

  float(): number {
    floatBytes.set(this.#take(8));
    const value = floatView.getFloat64(0);
    return Number.isFinite(value) ? value : malformed();
  }

  /** A count, then that many bytes. */
  bytes(): Uint8Array {
    return this.#take(this.uint());
  }

  string(): string {
    return decoder.decode(this.bytes());
  }

  key(): string {
    const key = this.string();
    return key === "__proto__" ? malformed() : key;
  }

  /** `depth` counts the objects and lists around it. */
  value(depth = 0): Json {
    const tag = this.byte();
    if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
    if (tag === WHOLE) return this.int();
    if (tag === THOUSANDTHS) return this.int() / 1000;
    if (tag === FLOAT) return this.float();
    if (tag === STRING) return this.string();
    if (depth >= MAX_NESTING) malformed();
    if (tag === LIST) {
      const list: Json[] = [];
      for (let left = this.uint(); left > 0; left--) list.push(this.value(depth + 1));
      return freeze(list);
    }
    if (tag !== OBJECT) malformed();
    const object: Draft = {};
    for (let left = this.uint(); left > 0; left--) object[this.key()] = this.value(depth + 1);
    return freeze(object);
  }
}
