// Estimates how a change of one character alters a text's gzipped size, in far less time than gzip would take.

/** The lengths of the runs that are counted, and how much each length weighs. */
const RUNS = Int32Array.of(3, 4, 6, 9);
const WEIGHTS = Float64Array.of(1, 1, 0.5, 0.3);
const HASH_BITS = 18;
/** A run's hash is the sum of its characters, each times the factor for its place. */
const FACTORS = Int32Array.from({ length: 9 }, (_, at) => Math.imul(0x9e3779b1, (2 * at + 3) ** 7) ^ (at << 20));
/** What one more of a run costs, by how many there are already. The commoner it is, the nearer is one to copy. */
const COSTS = Float64Array.from({ length: 1 << 16 }, (_, count) => (count ? Math.log(1 + 1 / count) : 1));

export class Repeats {
  #text;
  #hashes;
  #counts = new Uint16Array(RUNS.length << HASH_BITS);

  constructor(text) {
    this.#text = Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
    this.#hashes = new Int32Array(RUNS.length * text.length);
    for (const [run, length] of RUNS.entries()) {
      for (let at = 0; at < text.length; at++) {
        let hash = 0;
        for (let place = 0; place < length; place++) hash += Math.imul(this.#text[at + place] ?? 0, FACTORS[place]);
        this.#hashes[run * text.length + at] = hash;
        this.#counts[slot(run, hash)]++;
      }
    }
  }

  /** Changes a character, and gives by how much the estimate grows. */
  put(at, code) {
    const [hashes, counts] = [this.#hashes, this.#counts];
    const difference = code - this.#text[at];
    if (!difference) return 0;
    this.#text[at] = code;
    let growth = 0;
    for (let run = 0; run < RUNS.length; run++) {
      const last = run * this.#text.length + at;
      for (let place = 0; place < RUNS[run] && place <= at; place++) {
        const before = hashes[last - place];
        const after = (before + Math.imul(difference, FACTORS[place])) | 0;
        hashes[last - place] = after;
        growth -= WEIGHTS[run] * (COSTS[--counts[slot(run, before)]] - COSTS[counts[slot(run, after)]++]);
      }
    }
    return growth;
  }
}

function slot(run, hash) {
  return (run << HASH_BITS) | (hash >>> (32 - HASH_BITS));
}
