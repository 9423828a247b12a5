import { UNREACHABLE } from "../../common/close-codes.ts";
import { toUtf8 } from "../../room/state/text.ts";
import type { Conditions, ScreenHandle } from "../contract.ts";

/** The hub cannot feel this queue and so never gives its reader up. The link breaks here instead. */
const MAX_QUEUED_BYTES = 2 << 20;
const MAX_QUEUED = 5000;

const sizeOf = (data: string | { byteLength: number }) => (typeof data === "string" ? toUtf8(data) : data).byteLength;

/** One direction of a link. As over TCP, things come late but in order. */
class DelayQueue {
  readonly #queue: { readonly at: number; readonly bytes: number; readonly deliver: () => void }[] = [];
  #queuedBytes = 0;
  #busyUntil = 0;
  #timer = 0;

  constructor(private readonly conditions: Readonly<Conditions>) {}

  /** The bytes that still wait for bandwidth. */
  get backlog(): number {
    return (Math.max(0, this.#busyUntil - performance.now()) * this.conditions.bandwidth) / 1000;
  }

  get overflowing(): boolean {
    return this.#queuedBytes > MAX_QUEUED_BYTES || this.#queue.length > MAX_QUEUED;
  }

  carry(bytes: number, deliver: () => void): void {
    const { delay, jitter, bandwidth } = this.conditions;
    const now = performance.now();
    this.#busyUntil = bandwidth ? Math.max(now, this.#busyUntil) + (1000 * bytes) / bandwidth : now;
    this.#queuedBytes += bytes;
    if (this.#queue.push({ at: this.#busyUntil + delay + Math.random() * jitter, bytes, deliver }) === 1) {
      this.deliverUpTo(now);
    }
  }

  deliverUpTo(time: number): void {
    clearTimeout(this.#timer);
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      if (next.at > time) {
        this.#timer = setTimeout(() => this.deliverUpTo(performance.now()), next.at - time);
        return;
      }
      this.#queue.shift();
      this.#queuedBytes -= next.bytes;
      next.deliver();
    }
  }

  clear(): void {
    this.#queue.length = 0;
  }
}

/** As much of a WebSocket class as room.js uses, under the screen's conditions. `heard` is told of each message. */
export function shapedSockets(handle: ScreenHandle, heard: () => void) {
  const open = new Set<ShapedSocket>();
  let sent = 0;

  class ShapedSocket {
    onopen: (() => void) | null = null;
    onmessage: ((event: { data: string | ArrayBuffer }) => void) | null = null;
    onclose: ((event: { code: number; reason: string }) => void) | null = null;
    readonly #real: WebSocket | undefined;
    readonly #up = new DelayQueue(handle.conditions);
    readonly #down = new DelayQueue(handle.conditions);
    readonly #tap = handle.dialled();

    constructor(url: string) {
      if (handle.conditions.dropped) {
        setTimeout(() => this.cut());
        return;
      }
      open.add(this);
      this.#real = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
      this.#real.onopen = () => this.#down.carry(0, () => this.onopen?.());
      this.#real.onclose = ({ code, reason }) => this.#down.carry(0, () => this.cut(code, reason));
      this.#real.onmessage = ({ data }) => {
        const bytes = sizeOf(data);
        this.#down.carry(bytes, () => {
          this.onmessage?.({ data });
          this.#tap.received(data, bytes);
          heard();
        });
        if (this.#down.overflowing) this.cut();
      };
    }

    get readyState(): number {
      return this.#real?.readyState ?? WebSocket.CLOSED;
    }

    get bufferedAmount(): number {
      return this.#up.backlog;
    }

    send(data: string | Uint8Array<ArrayBuffer>): void {
      const bytes = sizeOf(data);
      sent++;
      this.#tap.sent(data, bytes);
      this.#up.carry(bytes, () => this.readyState === WebSocket.OPEN && this.#real?.send(data));
    }

    /** What is on its way goes at once, since the page may be about to end. */
    close(): void {
      this.#up.deliverUpTo(Infinity);
      this.#down.clear();
      open.delete(this);
      if (this.#real) this.#real.onopen = this.#real.onmessage = this.#real.onclose = null;
      this.#real?.close();
      this.#tap.closed();
    }

    /** What is on its way is lost. */
    cut(code = UNREACHABLE, reason = ""): void {
      this.#up.clear();
      this.close();
      this.onclose?.({ code, reason });
    }
  }

  let { dropped } = handle.conditions;
  const cut = () => {
    for (const socket of [...open]) socket.cut();
  };

  const speed = () => `${[handle.conditions.delay, handle.conditions.jitter, handle.conditions.bandwidth]}`;
  let measured = speed();
  /** As on another network, room.js forgets its pings and sends new ones. Just after a ping it does not. */
  const measureAgain = () => {
    const before = sent;
    dispatchEvent(new Event("online"));
    if (sent > before) measured = speed();
  };

  return {
    cut,
    WebSocket: ShapedSocket,
    /** On the newest socket, which is that of a room that is online. */
    send: (text: string) => [...open].at(-1)?.send(text),
    refresh() {
      if (measured !== speed() && window.tickcli?.room?.online) measureAgain();
      if (dropped === handle.conditions.dropped) return;
      ({ dropped } = handle.conditions);
      if (dropped) cut();
      else dispatchEvent(new Event("online"));
    },
  };
}
