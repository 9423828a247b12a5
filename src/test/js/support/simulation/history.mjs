/** What happened in one room: its steps, how often each kind of thing came about, and which promises broke. */
export class History {
  #lines = [];
  #tally;
  #began = performance.now();
  #awaited = new Map();
  #broken;

  /** `tally` is a Map that all rooms of a run count into. */
  constructor(tally) {
    this.#tally = tally;
  }

  get log() {
    return this.#lines.join("\n");
  }

  /** What pages that are still there have asked for, and have no answer to. */
  get unanswered() {
    return [...this.#awaited].filter(([, { page }]) => page.isLoaded()).map(([, { what }]) => what);
  }

  note(text) {
    this.#lines.push(`${((performance.now() - this.#began) / 1000).toFixed(3).padStart(8)} ${text}`);
  }

  count(what) {
    this.#tally.set(what, (this.#tally.get(what) ?? 0) + 1);
  }

  /** For listeners and answers, where a throw would reach no test. */
  fail(error) {
    if (!this.#broken) this.note(`BROKEN: ${error.message}`);
    this.#broken ??= error;
  }

  throwIfBroken() {
    if (this.#broken) throw this.#broken;
  }

  /** Logs a page's request and its verdict, which `check` is given as soon as the page has it. */
  ask(page, request, answer, check = () => {}) {
    const what = `${page.name} ${request}`;
    this.note(what);
    this.#awaited.set(answer, { page, what });
    answer
      .then((verdict) => {
        this.#awaited.delete(answer);
        this.note(`  ${what}: ${JSON.stringify(verdict)}`);
        check(verdict);
      })
      .catch((error) => this.fail(error));
  }
}
