// A page that speaks the real protocol with room.js's own encoder, and counts frames without decoding them.
import { randomUUID } from "node:crypto";
import { require as requireTypeScript } from "tsx/cjs/api";
import { until } from "../../tools/harness/clients.mjs";
import { playerAt, thingsAt } from "../../tools/harness/standard-room.mjs";
import { LightSocket } from "./socket.mjs";
import { forEachSeat, RATE, SEATS, STEP_MS, tape } from "./tape.mjs";

const sdk = (file) => requireTypeScript(`../../src/main/ts/room/${file}.ts`, import.meta.url);
const { Source } = sdk("outbox/source");
const { ByteReader, ByteWriter } = sdk("wire/bytes");
const { Decoder } = sdk("wire/decode");
const { DeltaEncoder } = sdk("wire/delta-encoder");
const { encode } = sdk("wire/encode");
const { ACCEPTED } = sdk("wire/messages");
const { CALLS, FRAME, PART, PLAYER, PONG, READY, SHARED, TICKS_PER_MS, VERDICT, WRITE } = sdk("wire/tags");

const PING_MS = 5000;
/** A part of this size is a piece of a long frame, and not a page's own verdicts. */
const FULL_PART_BYTES = 4096;
const JOIN_DEADLINE_MS = 60_000;
const untracked = new DeltaEncoder(false);

export const SPEC = {
  namespace: "load",
  max: SEATS,
  rate: RATE,
  player: { x: "number", y: "number", angle: [0, 2 * Math.PI] },
};

/** The delta that room.js sends at each step. The first sets the whole tree. */
function deltaTape(treeAt) {
  const source = new Source({}, STEP_MS);
  source.resend(0);
  return tape((seconds) => {
    source.set(treeAt(seconds), seconds * 1000, seconds * 1000);
    const { encoder, before, tree } = source.take(seconds * 1000, true, false);
    const writer = new ByteWriter();
    encoder.encode(writer, before, tree);
    return writer.finish();
  });
}
const playerTapes = forEachSeat((seat) => deltaTape((seconds) => playerAt(seconds, seat)));
const sharedTape = deltaTape((seconds) => ({ things: thingsAt(seconds) }));

function pushUint(bytes, number) {
  let rest = number;
  for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  bytes.push(rest);
}

function pushSample(bytes, section, time, delta) {
  bytes.push(section | READY);
  pushUint(bytes, time);
  for (let i = 0; i < delta.length; i++) bytes.push(delta[i]);
}

/** Verdicts come as a part ahead of the shared frame, or between two ticks as a frame of their own. */
function holdsOnlyVerdicts(bytes) {
  if (bytes[0] !== FRAME) return bytes[0] === PART;
  const afterTimeTag = new ByteReader(bytes.subarray(2));
  afterTimeTag.uint();
  return afterTimeTag.more && afterTimeTag.byte() === VERDICT;
}

export class LightPage {
  /** The facts of the `room` messages so far. */
  room = {};
  up = false;
  #load;
  #socket;
  #application = { t: "join", protocol: 1, spec: SPEC, person: randomUUID(), page: randomUUID(), dial: 0 };
  #welcome;
  #id;
  #gone = false;
  #clockOffset;
  #playerStep = 0;
  #sharedStep = 0;
  #sampleTime = 0;
  #acted = 0;
  #answered = 0;
  #accepted = 0;
  #inLongFrame = false;

  static async join(load, url, code) {
    const page = new LightPage(load, code);
    await page.dial(url);
    load.every(PING_MS, () => page.#ping());
    return page;
  }

  constructor(load, code) {
    this.#load = load;
    this.#application.code = code;
  }

  get isHost() {
    return this.room.host === this.#id;
  }

  /** Joins, or resumes after `drop()`. Resolves once seated, with the room's clock. */
  dial(url) {
    this.#application.dial++;
    return new Promise((seated, refused) => {
      const tooSlow = setTimeout(() => refused(new Error("A join got no answer.")), JOIN_DEADLINE_MS).unref();
      const socket = new LightSocket(`${url}/ws`, {
        opened: () => this.send(this.#application),
        heard: (bytes, isText) => {
          this.#load.counts.bytes += bytes.length;
          if (isText) return this.#heardText(JSON.parse(bytes));
          this.#heardBinary(bytes);
          if (bytes[0] !== PONG || this.up) return;
          this.up = true;
          clearTimeout(tooSlow);
          seated();
        },
        closed: (reason) => {
          this.#load.sockets.delete(socket);
          if (!this.up) refused(new Error(`A join failed: ${reason}`));
          else if (!this.#gone) this.#load.fault(`a page was closed: ${reason}`);
          this.up = false;
        },
      });
      this.#socket = socket;
      this.#load.sockets.add(socket);
    });
  }

  send(message) {
    for (const data of encode(message)) this.#socket.send(data);
  }

  drop() {
    this.up = false;
    this.#socket.cut();
    this.#load.sockets.delete(this.#socket);
  }

  /** Without a word the hub holds the seat for a while. */
  end({ politely }) {
    this.#gone = true;
    if (politely) this.send({ t: "leave" });
    else this.drop();
  }

  /** Moves like that seat of the standard room, and moves the things while it hosts. */
  play(seat) {
    this.#whileUp(STEP_MS, (due) => {
      this.#sampleTime = due + this.#clockOffset;
      // By hand, since room.js's `encode` would take a tenth of the generator's time.
      const { isHost } = this;
      const time = Math.max(0, Math.round(this.#sampleTime * TICKS_PER_MS));
      const write = [WRITE];
      pushUint(write, this.room.match);
      pushUint(write, isHost ? this.room.epoch : 0);
      pushSample(write, PLAYER, time, playerTapes[seat](this.#playerStep++));
      if (isHost) pushSample(write, SHARED, time, sharedTape(this.#sharedStep++));
      this.#socket.send(write);
      this.#load.counts.writes++;
    });
  }

  /** Adds to the shared state, once the tape's first write has replaced that. */
  async share(tree) {
    await until(() => this.#sharedStep > 0);
    this.#writeShared(tree, []);
  }

  act(everyMs) {
    this.#whileUp(everyMs, () => {
      const actions = [{ name: "count", data: null }];
      const first = this.#welcome.next + this.#acted++;
      this.send({ t: "acts", match: this.room.match, answered: this.#answered, first, actions });
      this.#load.counts.actions++;
    });
  }

  #whileUp(ms, run) {
    this.#load.every(ms, (due) => {
      if (this.up && !this.#gone) run(due);
      return !this.#gone;
    });
  }

  #ping() {
    if (this.up && !this.#gone) this.send({ t: "ping", id: 1, rtt: 1 });
    return !this.#gone;
  }

  #heardText(message) {
    if (message.t === "welcome") this.#welcomed(message);
    else if (message.t === "room") {
      if (message.epoch !== undefined && message.epoch !== this.room.epoch) this.#sharedStep = 0;
      if (message.match !== undefined && message.match !== this.room.match) this.#playerStep = this.#sharedStep = 0;
      Object.assign(this.room, message);
      this.#id ??= message.players?.find(({ n }) => n === this.#welcome.you)?.id;
      this.#application.code = this.room.code;
      if (message.full && !this.up) this.send({ t: "ping", id: 1, rtt: 0 });
    }
  }

  #welcomed(welcome) {
    if (this.#welcome && this.#welcome.you !== welcome.you) this.#load.fault("a resume got another seat");
    this.#welcome = welcome;
    Object.assign(this.#application, { token: welcome.token, owner: welcome.owner, resume: true });
    this.#playerStep = this.#sharedStep = 0;
  }

  #heardBinary(bytes) {
    const goesOn = this.#inLongFrame;
    this.#inLongFrame = bytes[0] === PART && (goesOn || bytes.length >= FULL_PART_BYTES);
    if (this.#inLongFrame) return;
    if (bytes[0] === CALLS) this.#answer(new Decoder().decode(bytes).calls);
    else if (bytes[0] === PONG) {
      // The answer that was read soonest tells the most.
      const offset = new Decoder().decode(bytes).now - performance.now();
      this.#clockOffset = Math.max(this.#clockOffset ?? -Infinity, offset);
    } else if (this.#acted && !goesOn && holdsOnlyVerdicts(bytes)) {
      for (const { number, outcome } of new Decoder().decode([FRAME, ...bytes.subarray(1)]).verdicts) {
        if (outcome !== ACCEPTED) this.#load.fault("an action was refused");
        this.#answered = number;
        this.#load.counts.verdicts++;
      }
    } else if (bytes[0] === FRAME) this.#load.counts.frames++;
  }

  /** Counts the actions in the shared state, at a path that the tape leaves alone. */
  #answer(calls) {
    this.#accepted += calls.length;
    const verdicts = calls.map(({ member, number }) => ({ member, number, outcome: ACCEPTED }));
    this.#writeShared({ count: this.#accepted }, verdicts);
  }

  #writeShared(tree, verdicts) {
    this.send({
      t: "write",
      match: this.room.match,
      epoch: this.isHost ? this.room.epoch : 0,
      shared: { time: this.#sampleTime, ready: true, encoder: untracked, before: {}, tree },
      verdicts,
    });
  }
}

/** A full room, its host first, with each seat on the next of `urls`. */
export async function seatRoom(load, urls, index) {
  const pages = [];
  for (let seat = 0; seat < SEATS; seat++) {
    pages.push(await LightPage.join(load, urls[(index + seat) % urls.length], pages[0]?.room.code));
  }
  return pages;
}

/** The same, with a match running and everyone moving. */
export async function playRoom(load, urls, index) {
  const pages = await seatRoom(load, urls, index);
  pages[0].send({ t: "start", id: 1, match: pages[0].room.match, resume: false, save: false });
  await until(() => pages.every(({ room }) => room.phase === "playing"));
  for (const [seat, page] of pages.entries()) page.play(seat);
  return pages;
}
