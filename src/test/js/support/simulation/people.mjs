// Who is in the room. Nobody loses a seat, and nobody comes back once a page has been told that they are gone.
import assert from "node:assert/strict";
import { openBrowser } from "./browser.mjs";

const FEWEST = 3;
const MOST = 7;
const KICKED = 4005;

export class People {
  #history;
  #spec;
  #front;
  #onPage;
  #all = [];
  #code;
  #closed = false;
  /** The highest owner epoch that a welcome has had. It rises when the room is restored. */
  #ownerEpoch;

  steps = [
    { weight: 1.2, run: (_, dice) => this.#staying().length < MOST && this.arrive(dice) },
    { weight: 1.5, run: (page) => this.#reload(page) },
    { weight: 0.8, run: (page) => this.#leave(page) },
    { weight: 0.8, by: "isLeader", run: (page, dice) => this.#kick(page, dice.pick(this.#all).page) },
  ];

  /** `onPage` is told of each page that has got in. */
  constructor({ history, spec, front }, onPage) {
    this.#history = history;
    this.#spec = spec;
    this.#front = front;
    this.#onPage = onPage;
  }

  /** The pages that are in the room. */
  get pages() {
    return this.#all.map(({ page }) => page).filter((page) => page?.stays());
  }

  /** Those who have yet to get in. */
  get joining() {
    return this.#all.filter(({ isJoining }) => isJoining).map(({ name }) => name);
  }

  /** A new person joins, or the first makes the room. Returns them; they have a `page` once they are in. */
  arrive(dice) {
    const person = { name: `p${this.#all.length}`, loads: 0 };
    const link = { delay: dice.pick([0, 5, 20, 60]), jitter: dice.pick([0, 10, 40]), seed: dice.below(1e9) };
    const listeners = {
      onWelcome: (welcome) => this.#welcomed(welcome),
      onError: (error) => this.#history.fail(error),
    };
    this.#all.push(person);
    this.#history.note(`${person.name} arrives, with a link of ${link.delay} + ${link.jitter} ms`);
    this.#load(person, async () => {
      person.browser = await openBrowser(this.#front, link, listeners);
    });
    return person;
  }

  #welcomed({ owner, made }) {
    if (!made && owner > this.#ownerEpoch) this.#history.count("rooms restored");
    this.#ownerEpoch = Math.max(owner, this.#ownerEpoch ?? 0);
  }

  #visit({ browser, name }) {
    return browser.visit({ spec: this.#spec, name, ...(this.#code && { code: this.#code, create: false }) });
  }

  async #load(person, prepare) {
    Object.assign(person, { page: undefined, isJoining: true });
    try {
      await prepare?.();
      // A run that has failed does not wait for joins, and a page that came later would redial for ever.
      if (this.#closed) return person.browser.close();
      const page = { ...(await this.#visit(person)), person, name: `${person.name}.${person.loads++}` };
      const { code, me } = page.room;
      this.#history.note(`  ${page.name} is in as ${me.id}`);
      this.#history.count(person.id ? "reloads" : "joins");
      assert.deepEqual([code, me.id], [this.#code ?? code, person.id ?? me.id], `${page.name} has another seat`);
      this.#code = code;
      Object.assign(person, { page, id: me.id });
      this.#onPage(page);
    } catch (error) {
      if (!(error.code === "kicked" && person.fate === "kicked")) this.#history.fail(error);
    }
    person.isJoining = false;
  }

  #reload({ person, name }) {
    this.#history.note(`${name} reloads`);
    this.#load(person);
  }

  #staying() {
    return this.#all.filter(({ fate }) => !fate);
  }

  /** Others hear of a join before it is checkpointed, so a failover may show a newcomer leave and join again. */
  #mayGo(person) {
    return person.wasAudited && !person.fate && this.#staying().length > FEWEST;
  }

  #leave({ person, room, name }) {
    if (!this.#mayGo(person)) return;
    person.fate = "left";
    this.#history.note(`${name} leaves`);
    room.leave();
  }

  #kick(leader, page) {
    if (!page || page === leader || !this.#mayGo(page.person)) return;
    const { person } = page;
    person.fate = "kicked";
    this.#history.ask(leader, `kicks ${person.name}`, leader.room.kick(person.id), ({ ok }) => {
      assert.ok(ok || !leader.stays(), `${leader.name} could not kick`);
      if (ok) this.#confirmGone(person);
    });
  }

  #confirmGone(person) {
    if (!person.isGone) this.#history.count(person.fate === "left" ? "leaves" : "kicks");
    person.isGone = true;
  }

  watch({ room, person, name }) {
    const seenToGo = new Set();
    room.on("leave", ({ id }) => {
      const other = this.#all.find((each) => each.id === id);
      if (!other?.wasAudited) return;
      this.#history.note(`  ${name} sees ${other.name} go`);
      assert.ok(other.fate, `${name} saw ${other.name} lose their seat`);
      seenToGo.add(id);
      this.#confirmGone(other);
    });
    room.on("join", ({ id }) => assert.ok(!seenToGo.has(id), `${name} saw ${id} come back`));
    room.on("rejoin", () => assert.fail(`${name} lost its seat, and joined afresh`));
    room.on("close", ({ code, reason }) => {
      assert.ok(person.fate === "left" || (person.fate && code === KICKED), `${name} was closed: ${reason}`);
    });
  }

  /** A leave that was lost with a link or a node leaves a held seat, so those who are not known to be gone may be away. */
  audit(witness) {
    const listed = new Map(witness.room.players.map((player) => [player.id, player]));
    for (const { id, name, page, isGone } of this.#all) {
      if (isGone) assert.ok(!listed.has(id) && !page?.stays(), `${name} is still there`);
      else if (page?.stays()) assert.equal(listed.get(id)?.away, false, `${name} is not there`);
    }
    const present = new Set(this.pages.map(({ person }) => person.id));
    for (const { id, name, away } of listed.values()) assert.ok(away || present.has(id), `${name} has no page`);
  }

  begin() {
    for (const { person } of this.pages) person.wasAudited = true;
  }

  async finish() {
    for (const person of this.#all.filter(({ fate, isGone }) => fate === "kicked" && isGone)) {
      await assert.rejects(this.#visit(person), { code: "kicked" }, `${person.name} was let in again`);
    }
  }

  close() {
    this.#closed = true;
    for (const { browser } of this.#all) browser?.close();
  }
}
