// The least of a WebSocket client. It reads into one shared buffer, so that a core can carry thousands of them.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const FINAL = 0x80;
const MASKED = 0x80;
const NOTHING = Buffer.alloc(0);
const incoming = Buffer.allocUnsafe(256 * 1024);
/** Not zeros, which a server could skip unmasking. */
const MASK = Buffer.from([0x5a, 0xc3, 0x17, 0x8e]);

function framed(opcode, payload) {
  const { length } = payload;
  const start = length < 126 ? 6 : 8;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | Math.min(length, 126);
  if (length >= 126) frame.writeUInt16BE(length, 2);
  frame.set(MASK, start - 4);
  for (let i = 0; i < length; i++) frame[start + i] = payload[i] ^ MASK[i & 3];
  return frame;
}

export class LightSocket {
  bytesRead = 0;
  #tcp;
  #listener;
  #rest = NOTHING;
  #upgraded = false;
  #reason = "the connection was lost";

  /** `listener` has `opened()`, `heard(bytes, isText)` and `closed(reason)`. The bytes are only lent. */
  constructor(url, listener) {
    const { hostname, host, port, pathname, search } = new URL(url);
    this.#listener = listener;
    const onread = { buffer: incoming, callback: (length) => this.#read(incoming.subarray(0, length)) };
    this.#tcp = connect({ host: hostname, port, noDelay: true, onread });
    this.#tcp.on("error", (error) => {
      this.#reason = error.message;
    });
    this.#tcp.on("close", () => this.#listener?.closed(this.#reason));
    this.#tcp.write(
      `GET ${pathname}${search} HTTP/1.1\r\nHost: ${host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
  }

  /** Text or bytes, under 64 KB. */
  send(data) {
    this.#tcp.write(typeof data === "string" ? framed(TEXT, Buffer.from(data)) : framed(BINARY, data));
  }

  /** Vanishes without a word. A reset leaves no port waiting, so runs can follow each other at once. */
  cut() {
    this.#listener = undefined;
    if (!this.#tcp.destroyed) this.#tcp.resetAndDestroy();
  }

  #read(chunk) {
    this.bytesRead += chunk.length;
    const bytes = this.#rest.length ? Buffer.concat([this.#rest, chunk]) : chunk;
    let at = this.#upgraded ? 0 : this.#readUpgrade(bytes);
    while (this.#upgraded && at + 2 <= bytes.length) {
      const short = bytes[at + 1];
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (start > bytes.length) break;
      const end =
        start + (short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
      if (end > bytes.length) break;
      this.#dispatch(bytes[at] & 0x0f, bytes.subarray(start, end));
      at = end;
    }
    this.#rest = at < bytes.length ? Buffer.from(bytes.subarray(at)) : NOTHING;
  }

  #readUpgrade(bytes) {
    const end = bytes.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const status = bytes.toString("latin1", 0, bytes.indexOf("\r\n"));
    this.#upgraded = status.includes(" 101 ");
    if (this.#upgraded) this.#listener?.opened();
    else this.#tcp.destroy(new Error(status));
    return end + 4;
  }

  #dispatch(opcode, payload) {
    if (opcode === TEXT || opcode === BINARY) this.#listener?.heard(payload, opcode === TEXT);
    else if (opcode === PING) this.#tcp.write(framed(PONG, payload));
    else if (opcode === CLOSE) {
      this.#tcp.destroy(new Error(payload.length ? `${payload.readUInt16BE()} ${payload.subarray(2)}` : "closed"));
    }
  }
}
