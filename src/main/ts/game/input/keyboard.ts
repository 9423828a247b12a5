import type { ButtonSpec, Point } from "../api.ts";
import { buttonName, type Held } from "./held.ts";
import { Layout, placeOf } from "./layout.ts";

type Stroke = Pick<KeyboardEvent, "code" | "key" | "repeat" | "metaKey" | "getModifierState">;

const sourceOf = ({ code, key }: Stroke) => code || key.toLowerCase();
const steeringName = (spelling: string) => `STEER ${spelling}`;

/** Turns key events into what is held: a button, or else a direction, and the spellings that `g.key` reads. */
export class Keyboard {
  /** The spellings that the game has named. */
  readonly #wanted = new Set<string>();
  readonly #layout = new Layout(this.#wanted);
  /** The event that began each hold. */
  readonly #strokes = new Map<string, Stroke>();
  /** The key that went down last, if that was not for the game. Only the last key repeats. */
  #withheld = "";

  constructor(
    private readonly held: Held,
    private readonly buttons: readonly ButtonSpec[],
  ) {
    for (const { key } of buttons) if (key) this.#want(key.toLowerCase());
  }

  key(spelling: string): boolean {
    const name = spelling.toLowerCase();
    this.#want(name);
    return this.held.down(name);
  }

  direction(): Point {
    const steers = (code: string) => {
      if (!this.#buttonsOn(placeOf(code)).length) this.#want(code);
      return this.held.down(steeringName(code));
    };
    const way = (arrow: string, letter: string) => +steers(`arrow${arrow}`) | +steers(`key${letter}`);
    return { x: way("right", "d") - way("left", "a"), y: way("down", "s") - way("up", "w") };
  }

  /** Every key that goes down, whoever it is for. */
  noticed(stroke: Stroke): void {
    if (!stroke.repeat) this.#withheld = sourceOf(stroke);
    this.#dropUnreported(stroke);
  }

  /** A key that is for the game. Returns whether the game has a use for it. */
  down(stroke: Stroke): boolean {
    if (stroke.metaKey) return false;
    const source = sourceOf(stroke);
    const names = this.#names(stroke);
    if (!stroke.repeat) this.#withheld = "";
    if (source !== this.#withheld && !this.#strokes.has(source)) {
      this.#strokes.set(source, stroke);
      // A repeat shows that a key is still down, but is no new press.
      if (stroke.repeat) this.held.hold(source, names);
      else this.held.press(source, names);
    }
    // macOS reports Caps Lock as down for as long as its light is on.
    if (stroke.key === "CapsLock") this.up(stroke);
    return names.some((name) => this.#wanted.has(name));
  }

  up(stroke: Stroke): void {
    this.release((begun) => sourceOf(begun) === sourceOf(stroke));
    this.#dropUnreported(stroke);
  }

  release(which: (begun: Stroke) => boolean = () => true): void {
    for (const [source, begun] of this.#strokes) {
      if (!which(begun)) continue;
      this.#strokes.delete(source);
      this.held.release(source);
    }
  }

  /** macOS reports no release while Command is down, and Windows only one for both Shift keys. */
  #dropUnreported(now: Stroke): void {
    if (now.metaKey || now.key === "Meta") this.release();
    this.release((begun) => begun.getModifierState(begun.key) && !now.getModifierState(begun.key));
  }

  #want(name: string): void {
    if (this.#wanted.has(name)) return;
    this.#wanted.add(name);
    // A key may be down from before the game first asks, as in a countdown.
    for (const [source, stroke] of this.#strokes) this.held.correct(source, this.#names(stroke));
  }

  #buttonsOn(spelling: string): string[] {
    return this.buttons.filter(({ key }) => key?.toLowerCase() === spelling).map(({ id }) => buttonName(id));
  }

  #names({ code, key }: Stroke): string[] {
    const spellings = this.#layout.spellings(code.toLowerCase(), key.toLowerCase());
    const buttons = spellings.map((spelling) => this.#buttonsOn(spelling)).find(({ length }) => length);
    return [...spellings, ...(buttons ?? spellings.map(steeringName))];
  }
}
