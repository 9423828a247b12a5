const MARK_CODES =
  "space minus equal bracketleft bracketright backslash semicolon quote backquote comma period slash".split(" ");
const MARKS = " -=[]\\;'`,./";
/** Letters that Dvorak, Colemak, BÉPO or Workman put under WASD, each with the letter that is in its place there. */
const UNDER_WASD = /or|rp|uv|id|hy/;
const LETTERS = 26;

const isLetter = (name: string) => /^[a-z]$/.test(name);

/** What a US keyboard types with that key, or else the code itself. */
export function placeOf(code: string): string {
  return /^(?:key|digit|numpad)(.)$/.exec(code)?.[1] ?? MARKS[MARK_CODES.indexOf(code)] ?? code;
}

/**
 * Decides which of a game's spellings a key stands for. A code names its key. A character names the key that types it,
 * or the key in its US place if the layout lacks it or has it on a key that is taken. All names are in lower case.
 */
export class Layout {
  /** The code of the key that each letter was last typed with. Only Chromium would tell, and only over https. */
  readonly #homes = new Map<string, string>();

  constructor(private readonly wanted: ReadonlySet<string>) {}

  /** The spellings that mean this key, the most exact first. `label` is what it types. */
  spellings(code: string, label: string): string[] {
    const place = placeOf(code);
    if (this.#homes.get(place) === code) this.#homes.delete(place);
    if (isLetter(label)) this.#homes.set(label, code);
    // "Shift" and "ShiftLeft" are two words for one key.
    if (label === place || (label.length > 1 && code.includes(label))) return [code, label];

    const displaced = this.#displaced(place);
    // Until a letter has been typed, it is taken to have changed places with this one, as on AZERTY and QWERTZ.
    const guess = UNDER_WASD.test(place + label) ? "keys" : `key${label}`;
    const standsIn = !isLetter(place) || !isLetter(label) || (!this.#homes.has(place) && this.wanted.has(guess));
    const byPlace = displaced || standsIn ? [code, place] : [code];
    if (this.wanted.has(code) || displaced) return byPlace;
    return this.wanted.has(label) ? [label] : [...byPlace, label];
  }

  /** The letter's own key is wanted by its code, or for another letter that has been displaced. */
  #displaced(letter: string, depth = 0): boolean {
    const home = this.wanted.has(letter) && this.#homes.get(letter);
    return !!home && depth < LETTERS && (this.wanted.has(home) || this.#displaced(placeOf(home), depth + 1));
  }
}
