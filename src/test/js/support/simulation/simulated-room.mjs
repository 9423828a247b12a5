import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { sleep, until } from "../../../../../tools/harness/clients.mjs";
import { actions } from "./actions.mjs";
import { copies, VIEW } from "./copies.mjs";
import { diceFor } from "./dice.mjs";
import { History } from "./history.mjs";
import { links } from "./links.mjs";
import { matches } from "./matches.mjs";
import { People } from "./people.mjs";
import { things } from "./things.mjs";

const FIRST_PEOPLE = 4;
const DEADLINE_MS = 60_000;
const LOOK_EVERY_MS = 50;

export const KINDS = {
  lobby: {},
  "drop-in": { dropIn: true },
  "drop-in with a view": { dropIn: true, view: VIEW },
};

/**
 * One room and its people. Each aspect of play brings its `steps`, each run by a random page or by the one that `by`
 * is true of, and may have:
 * - `watch(page)`, to check a page for as long as it lives;
 * - `begin()` and `calm()`, before and after the steps of a round;
 * - `audit(witness)`, which throws until the room has come to rest as it should;
 * - `finish()`, after the last round.
 */
export class SimulatedRoom {
  name;
  history;
  #seed;
  #draws = 0;
  #people;
  #aspects;
  #steps;

  constructor({ seed, name, kind, front, tally }) {
    this.name = name;
    this.history = new History(tally);
    this.#seed = seed;
    const spec = {
      namespace: randomUUID(),
      max: 32,
      min: 1,
      player: { x: Number, y: Number, mood: Number },
      ...KINDS[kind],
    };
    // A match counts as ended from when a page has called for its result, or for the next one.
    const shared = { history: this.history, spec, front, pages: () => this.#people.pages, endedMatches: new Set() };
    this.#people = new People(shared, (page) => this.#tell("watch", page));
    this.#aspects = [this.#people, ...[links, copies, actions, things, matches].map((aspect) => aspect(shared))];
    this.#steps = this.#aspects.flatMap(({ steps }) => steps);
  }

  async open() {
    for (let count = 0; count < FIRST_PEOPLE; count++) await this.#admit();
    await this.audit();
  }

  async begin() {
    this.#tell("begin");
    await this.#answered();
  }

  step() {
    this.history.throwIfBroken();
    const dice = this.#dice();
    const { by, run } = dice.weighted(this.#steps);
    const page = dice.pick(this.#people.pages.filter(({ room }) => !by || room[by]));
    if (page) run(page, dice);
  }

  /** Until every page is in and has its link. */
  connected() {
    return this.#eventually(() => {
      const offline = this.#people.pages.filter(({ room }) => !room.online).map(({ name }) => name);
      assert.deepEqual({ joining: this.#people.joining, offline }, { joining: [], offline: [] });
    });
  }

  /** Ends all trouble, and compares every page with a newcomer, who then plays on with them. */
  async audit() {
    this.history.note("audit");
    this.#tell("calm");
    await this.connected();
    await this.#answered();
    const witness = await this.#admit();
    await this.#eventually(() => this.#tell("audit", witness));
  }

  async finish() {
    for (const aspect of this.#aspects) await this.#inTime(aspect.finish?.());
    this.history.throwIfBroken();
  }

  close() {
    this.#people.close();
  }

  #dice() {
    return diceFor(this.#seed, this.name, this.#draws++);
  }

  #tell(event, ...details) {
    for (const aspect of this.#aspects) aspect[event]?.(...details);
  }

  async #admit() {
    const person = this.#people.arrive(this.#dice());
    await this.#eventually(() => assert.ok(person.page, `${person.name} did not get in`));
    return person.page;
  }

  #answered() {
    return this.#eventually(() => assert.deepEqual({ unanswered: this.history.unanswered }, { unanswered: [] }));
  }

  #inTime(promise) {
    let isSettled = false;
    const settled = Promise.resolve(promise).finally(() => (isSettled = true));
    return Promise.all([settled, until(() => isSettled, DEADLINE_MS)]);
  }

  async #eventually(check) {
    for (const end = performance.now() + DEADLINE_MS; ; await sleep(LOOK_EVERY_MS)) {
      this.history.throwIfBroken();
      try {
        return check();
      } catch (error) {
        if (performance.now() > end) throw error;
      }
    }
  }
}
