// As much of a room.js room as a Lazeroids bot needs. It writes with room.js's own encoder and by its rules for
// prediction, and counts what it is sent without decoding it. So the light ships learn of rocks from each other.
import { randomUUID } from "node:crypto";
import { require as requireTypeScript } from "tsx/cjs/api";
import { FIELD, SPEC } from "./lazeroids-bots.mjs";
import { LightSocket } from "./socket.mjs";

const sdk = (file) => requireTypeScript(`../../src/main/ts/room/${file}.ts`, import.meta.url);
const { PredictedSource } = sdk("outbox/predicted-source");
const { fieldsOf, fitPatch, initialFields } = sdk("state/fields");
const { encode } = sdk("wire/encode");

const FIELDS = fieldsOf(SPEC.player);
const BEAT_MS = 2000;
const PING_MS = 5000;
/** The start of the message that seats a page. Its long list of players is left unread. */
const WHOLE_ROOM = '{"t":"room","full":true';

/** A drop-in room's clock is Unix time. */
export const unixMs = () => performance.timeOrigin + performance.now();

/** The rocks that light ships have strewn. */
export class Rocks {
  all = new Map();
  #cells = new Map();
  #sortedAt = 0;

  near({ x, y }) {
    if (unixMs() - this.#sortedAt > 1000) this.#sort();
    const cells = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => Rocks.#cell(x, y, i, j)));
    return cells.flatMap((cell) => this.#cells.get(cell) ?? []).filter(({ id }) => this.all.has(id));
  }

  static #cell = (x, y, i = 0, j = 0) => (Math.floor(x / FIELD.reach) + i) * 4096 + Math.floor(y / FIELD.reach) + j;

  #sort() {
    this.#sortedAt = unixMs();
    this.#cells.clear();
    for (const { id, time, fields } of this.all.values()) {
      const age = (this.#sortedAt - time) / 1000;
      const rock = {
        id,
        kind: "rock",
        size: fields.size,
        x: fields.x + fields.vx * age,
        y: fields.y + fields.vy * age,
      };
      const cell = Rocks.#cell(rock.x, rock.y);
      if (age > fields.life) this.all.delete(id);
      else this.#cells.get(cell)?.push(rock) ?? this.#cells.set(cell, [rock]);
    }
  }
}

export class LightShip {
  me = { ...initialFields(FIELDS), set: (patch, options) => this.#set(patch, options) };
  loop = { step: (_at, run) => this.#step(run) };
  /** Each of its scores, and when it was set. */
  scores = [];
  id;
  code;
  #up = false;
  #load;
  #rocks;
  #socket;
  #bytesBefore = 0;
  #join = {
    t: "join",
    protocol: 1,
    spec: { ...SPEC, player: FIELDS },
    person: randomUUID(),
    page: randomUUID(),
    dial: 0,
    loop: true,
  };
  #welcome;
  #match;
  #source = new PredictedSource(initialFields(FIELDS), FIELDS);
  #unsent = { things: [], gone: [] };

  constructor(load, rocks) {
    this.#load = load;
    this.#rocks = rocks;
    load.every(BEAT_MS, () => {
      this.#unsent.beat = true;
    });
    load.every(PING_MS, () => {
      if (this.#up) this.#send({ t: "ping", id: 1, rtt: 1 });
    });
  }

  get now() {
    return unixMs() / 1000;
  }

  get things() {
    return this.#rocks.near(this.me);
  }

  /** All that its sockets have read, WebSocket framing included. */
  get bytes() {
    return this.#bytesBefore + this.#socket.bytesRead;
  }

  /** Joins, or resumes after `drop()`. Resolves once seated. */
  dial(url) {
    this.#bytesBefore = this.#socket ? this.bytes : 0;
    this.#join.dial++;
    return new Promise((seated, refused) => {
      this.#socket = new LightSocket(`${url}/ws`, {
        opened: () => this.#send({ ...this.#join, splices: true }),
        heard: (bytes, isText) => {
          if (isText && !this.#up) this.#heardText(bytes);
          if (this.#up) seated();
        },
        closed: (reason) => {
          if (this.#up) this.#load.fault(`a page was closed: ${reason}`);
          else refused(new Error(`A join failed: ${reason}`));
          this.#up = false;
        },
      });
      this.#load.sockets.add(this.#socket);
    });
  }

  drop() {
    this.#up = false;
    this.#socket.cut();
  }

  leave() {
    this.#send({ t: "leave" });
    this.#up = false;
  }

  spawn(kind, given) {
    const fields = { ...given, ...(given.vrot && { vrot: Math.round(given.vrot * 1000) / 1000 }), kind };
    const thing = { id: Math.random().toString(36).slice(2, 10), time: unixMs(), fields };
    if (kind === "rock") this.#rocks.all.set(thing.id, thing);
    this.#unsent.things.push(thing);
  }

  async remove(id) {
    this.#unsent.gone.push(id);
    return { ok: this.#rocks.all.delete(id) };
  }

  #set(patch, options) {
    const fitted = fitPatch(FIELDS, patch);
    if (fitted.score) this.scores.push([fitted.score, unixMs()]);
    Object.assign(this.me, fitted);
    this.#source.set({ ...this.#source.tree, ...fitted }, unixMs(), performance.now(), options?.snap);
  }

  #step(run) {
    if (!this.#up) return;
    run();
    const player = this.#source.take(performance.now(), true, false);
    const { things, gone, beat } = this.#unsent;
    if (!player && !things.length && !gone.length && !beat) return;
    this.#send({ t: "write", match: this.#match, epoch: 0, player, things, gone, beat, active: beat });
    this.#unsent = { things: [], gone: [] };
    this.#load.counts.writes++;
  }

  #heardText(bytes) {
    const start = bytes.toString("utf8", 0, 1000);
    if (start.startsWith('{"t":"welcome"')) this.#welcome = JSON.parse(bytes);
    if (!start.startsWith(WHOLE_ROOM)) return;
    const { you, token, owner } = this.#welcome;
    const mine = bytes.indexOf(`{"n":${you},`);
    this.id = /"id":"(\w+)"/.exec(bytes.toString("utf8", mine, mine + 100))[1];
    this.code = /"code":"(\w+)"/.exec(start)[1];
    this.#match = Number(/"match":(\d+)/.exec(start)[1]);
    Object.assign(this.#join, { code: this.code, token, owner, resume: true });
    this.#source.resend(unixMs());
    this.#up = true;
  }

  #send(message) {
    for (const data of encode(message)) this.#socket.send(data);
  }
}
