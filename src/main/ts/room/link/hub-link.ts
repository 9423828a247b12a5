import { clamp } from "../../common/clamp.ts";
import { BUSY, DENIED, GONE, isFinal, MALFORMED, MOVED } from "../../common/close-codes.ts";
import type { Closed } from "../api.ts";
import { HIDDEN_SEAT_HOLD_MS } from "../state/limits.ts";
import { randomId } from "../state/text.ts";
import type { FromHub, FromPage, Join, JoinRequest, Welcome } from "../wire/messages.ts";
import { Clock } from "./clock.ts";
import type { Link, LinkListener } from "./link.ts";
import { HUB_ANSWERS } from "./probe.ts";
import type { SignIn } from "./sign-in.ts";
import { DIAL_MS, type Dial, Socket, type SocketEvents } from "./socket.ts";

const TICK_MS = 250;
const QUICK_PINGS = 4;
const PING_MS = 5000;
const SILENCE_MS = 3000;
/** How long a page that has just woken waits for a sign of life; also how late a tick is after a sleep. */
const PROBE_MS = 1500;
/** What arrives this soon after waking may have been lying in a buffer since before the sleep. */
const STALE_MS = 500;
/** The least that a redial gets for its handshake. */
const HANDSHAKE_MS = 600;
/** Redials in a row that may have met a frozen node by chance, before the link itself is taken to be slow. */
const HASTY_DIALS = 3;
const JOIN_MS = 15_000;
const GIVE_UP_MS = HIDDEN_SEAT_HOLD_MS + 60_000;

/** The link to a room on the hub: joins, watches for silence, keeps the clock, redials and resumes. */
export class HubLink implements Link {
  readonly local = false;
  up = false;
  readonly #dial: Dial;
  readonly #listener: LinkListener;
  readonly #onSeat: (code: string, token: string) => void;
  readonly #signIn: SignIn;
  readonly #clock = new Clock();
  readonly #ticker: number;
  #request: JoinRequest & Pick<Join, "page" | "resume" | "owner">;
  /** The JWT that the seat was last given to, and the one in this dial's join. */
  #accepted: string | undefined;
  #offered: string | undefined;
  /** The next dial goes back to the accepted one. */
  #fallsBack = false;
  /** This dial got no new token, so a denial may not last. */
  #tokenIsOld = false;
  #socket: Socket | undefined;
  #welcome: Welcome | undefined;
  #joined = false;
  #dials = 0;
  #failures = 0;
  #redial: number | undefined;
  /** When the link last came up or went down. */
  #since = performance.now();
  #deadline = 0;
  /** When the page woke, until the link has shown that it lives. */
  #probedAt: number | undefined;
  /** How long a redial may take to open, going by the last handshake. */
  #patience = DIAL_MS;
  #unopenedDials = 0;
  #tickedAt = performance.now();
  #tickedOn = Date.now();
  /** When each unanswered ping was sent, by its id. */
  readonly #pings = new Map<number, number>();
  #pingId = 0;
  #pingedAt = 0;
  #quickPings = 0;
  #caughtUp: { readonly after: number; readonly call: () => void } | undefined;

  constructor(
    listener: LinkListener,
    dial: Dial,
    request: JoinRequest,
    onSeat: (code: string, token: string) => void,
    signIn: SignIn,
  ) {
    this.#signIn = signIn;
    this.#listener = listener;
    this.#dial = dial;
    this.#onSeat = onSeat;
    this.#request = { ...request, page: randomId(16) };
    this.#connect();
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
  }

  get congested(): boolean {
    return !!this.#socket?.congested;
  }

  get rtt(): number {
    return this.#clock.rtt;
  }

  now(): number {
    return this.#clock.now(performance.now());
  }

  send(message: FromPage): void {
    if (this.up) this.#socket?.send(message, this.#welcome?.splices);
  }

  wake(caughtUp?: () => void): void {
    if (caughtUp) this.#caughtUp = { after: this.#pingId, call: caughtUp };
    if (!this.#socket) this.#connect();
    else if (!this.#probedAt) {
      this.#probedAt = performance.now();
      this.#deadline = this.#probedAt + (this.up ? PROBE_MS : DIAL_MS);
    }
    // One wake-up often comes as several events.
    if (this.up && (caughtUp || performance.now() - this.#pingedAt > TICK_MS / 2)) this.#measureClock();
  }

  close(): void {
    clearInterval(this.#ticker);
    clearTimeout(this.#redial);
    this.up = false;
    this.#socket?.close();
    this.#dials++; // a token that is on its way is for nobody now
  }

  /**
   * A balancer may hand a redial to a frozen node, so one that is slow to open makes way for the next.
   * They cannot race: a browser holds a second handshake with an address back until the first has ended.
   */
  #connect(): void {
    const dialledAt = performance.now();
    clearTimeout(this.#redial);
    if (++this.#unopenedDials > HASTY_DIALS) this.#patience = Math.min(2 * this.#patience, DIAL_MS);
    this.#deadline = dialledAt + (this.#joined ? this.#patience : DIAL_MS);
    this.#probedAt = this.#welcome = undefined;
    const dial = ++this.#dials;
    const opened = () => {
      const now = performance.now();
      this.#patience = clamp(2 * (now - dialledAt), HANDSHAKE_MS, DIAL_MS);
      this.#unopenedDials = 0;
      this.#deadline = now + DIAL_MS;
      const signIn = this.#signIn;
      if (this.#fallsBack) return this.#joinWith(this.#accepted, dial);
      if (signIn.isGuest || signIn.fresh) return this.#joinWith(signIn.token, dial);
      signIn.askAgain().then((inTime) => {
        if (dial !== this.#dials) return;
        this.#tokenIsOld = !inTime;
        if (signIn.answered) this.#socket?.send(this.#joinWith(signIn.token, dial));
        else this.#socket?.abort(BUSY);
      });
    };
    const events: SocketEvents = {
      heard: (message) => this.#heard(message),
      closed: (closed) => this.#lost(this.#refused(closed)),
    };
    this.#socket = new Socket(this.#dial, opened, events, Object.keys(this.#request.spec.player));
  }

  #joinWith(auth: string | undefined, dial: number): Join {
    this.#offered = auth;
    return {
      t: "join",
      protocol: 1,
      splices: true,
      profile: true,
      ...this.#request,
      auth,
      ...this.#listener.pageStatus(),
      dial,
    };
  }

  /** A refusal that another token may undo is not final. */
  #refused(closed: Closed): Closed {
    const { code } = closed;
    const { resume } = this.#request;
    const wasNew = !!resume && this.#offered !== this.#accepted && (code === DENIED || code === GONE);
    this.#fallsBack ||= wasNew;
    return wasNew || (!resume && this.#tokenIsOld && code === DENIED) ? { ...closed, code: BUSY } : closed;
  }

  #heard(message?: FromHub): void {
    const now = performance.now();
    const isAnswer = message?.t === "welcome" || (message?.t === "pong" && this.#pings.has(message.id));
    if (isAnswer || !this.#probedAt || now - this.#probedAt > STALE_MS) {
      this.#deadline = now + SILENCE_MS;
      this.#probedAt = undefined;
    } else this.#deadline = Math.max(this.#deadline, now + PROBE_MS);
    if (!message) return;
    if (message.t === "welcome") {
      if ((message.owner ?? 0) < (this.#request.owner ?? 0)) {
        this.#socket?.abort(MOVED);
        return;
      }
      this.#welcome = message;
    } else if (message.t === "room" && message.full && !this.up) this.#seated(message.code ?? "", now);
    else if (message.t === "pong") this.#ponged(message.id, message.now, now);
    this.#listener.receive(message);
  }

  /** The clock is measured only now, so that no pong waits behind a large copy. */
  #seated(code: string, now: number): void {
    const { token = "", owner } = this.#welcome ?? {};
    this.#request = { ...this.#request, code, token, owner, resume: true };
    this.#onSeat(code, token);
    this.#accepted = this.#offered;
    this.#fallsBack = false;
    this.#signIn.fresh = false;
    this.up = true;
    this.#since = now;
    this.#measureClock();
  }

  #measureClock(): void {
    this.#clock.forget();
    this.#pings.clear();
    this.#quickPings = QUICK_PINGS;
    this.#ping();
  }

  #ping(): void {
    this.#quickPings--;
    this.#pingedAt = performance.now();
    this.#pings.set(++this.#pingId, this.#pingedAt);
    this.#pings.delete(this.#pingId - 2 * QUICK_PINGS);
    this.send({ t: "ping", id: this.#pingId, rtt: this.rtt });
  }

  #ponged(id: number, roomTime: number, now: number): void {
    const sentAt = this.#pings.get(id);
    if (sentAt === undefined) return;
    this.#clock.measure(sentAt, now, roomTime);
    if (this.#caughtUp && id > this.#caughtUp.after) {
      this.#caughtUp.call();
      this.#caughtUp = undefined;
    }
    if (!this.#joined) this.#listener.joined();
    this.#joined = true;
  }

  #tick(): void {
    const now = performance.now();
    // The monotonic clock may stand still while a device sleeps; the wall clock does not.
    const late = Math.max(now - this.#tickedAt, Date.now() - this.#tickedOn) > PROBE_MS;
    this.#tickedAt = now;
    this.#tickedOn = Date.now();
    if (late && !this.#probedAt) this.wake();
    else if (now > this.#deadline || (!this.#welcome && !this.#joined && now - this.#since > JOIN_MS)) {
      this.#socket?.abort();
    } else if (this.up) {
      if (now - this.#pingedAt > (this.#quickPings > 0 ? TICK_MS : PING_MS) - TICK_MS / 5) this.#ping();
    } else if (this.#welcome && now - this.#pingedAt > SILENCE_MS) {
      // The hub's own ping waits behind the copy, so it needs another sign of life. No reading has the id 0.
      this.#pingedAt = now;
      this.#socket?.send({ t: "ping", id: 0, rtt: this.rtt });
    }
  }

  #lost(closed: Closed): void {
    const now = performance.now();
    const wasUp = this.up;
    if (wasUp && now - this.#since > 1000) this.#failures = 0;
    if (wasUp) this.#since = now;
    const downFor = now - this.#since;
    // A page cannot tell a node that is shutting down from no hub at all, so a first join gets a few quick tries.
    // One who asks for a match gets them however long a dying node has kept them waiting.
    const worthRetrying = this.#welcome || (this.#failures < 4 && (downFor < 1000 || !!this.#request.quick));
    const interrupted = closed.code === MOVED || (closed.code < MALFORMED && worthRetrying);
    this.up = false;
    this.#socket = undefined;
    if (isFinal(closed.code) || (!this.#joined && (!interrupted || downFor > JOIN_MS))) this.#listener.closed(closed);
    else if (downFor > GIVE_UP_MS)
      this.#listener.closed({ code: GONE, reason: "The hub has been out of reach for too long." });
    else {
      // Pauses stay short at first, while another node may be taking the room over.
      const pause = Math.min(60 * (1.5 ** this.#failures++ - 1), clamp(downFor / 30, 1000, 5000));
      this.#redial = setTimeout(
        () => this.#connect(),
        closed.code === HUB_ANSWERS ? 0 : pause * (0.5 + Math.random() / 2),
      );
      if (wasUp) this.#listener.dropped();
    }
  }
}
