/** Capitals keep this, like every name that is not a key's, apart from the spellings of keys. */
export const buttonName = (id: string) => `BUTTON ${id}`;

/** A pointer's id, or the name of a key or a gamepad's button. */
type Source = string | number;

/** What is held down, and by which key, finger or gamepad button. The shortest tap lasts one step and one frame. */
export class Held {
  readonly #bySource = new Map<Source, readonly string[]>();
  readonly #newToStep = new Set<string>();
  readonly #newToFrame = new Set<string>();
  #fresh = this.#newToStep;

  get any(): boolean {
    return this.#bySource.size > 0;
  }

  /** Only the first source to hold a name presses it. */
  press(source: Source, names: readonly string[]): void {
    for (const name of names) {
      if (this.#holds(name)) continue;
      this.#newToStep.add(name);
      this.#newToFrame.add(name);
    }
    this.hold(source, names);
  }

  /** Holds without a press. */
  hold(source: Source, names: readonly string[]): void {
    this.#bySource.set(source, names);
  }

  /** The source turns out to mean something else, so a press that it made under an old name was none. */
  correct(source: Source, names: readonly string[]): void {
    const before = this.#bySource.get(source) ?? [];
    this.hold(source, names);
    for (const name of before.filter((old) => !this.#holds(old))) {
      this.#newToStep.delete(name);
      this.#newToFrame.delete(name);
    }
  }

  release(source: Source): void {
    this.#bySource.delete(source);
  }

  releaseAll(): void {
    this.#bySource.clear();
    this.forgetPresses();
  }

  down(name: string): boolean {
    return this.pressed(name) || this.#holds(name);
  }

  pressed(name: string): boolean {
    return this.#fresh.has(name);
  }

  endStep(): void {
    this.#newToStep.clear();
  }

  /** `draw` is shown the presses since the last drawn frame, whatever steps have seen them. */
  inFrame(draw: () => void): void {
    this.#fresh = this.#newToFrame;
    draw();
    this.#fresh = this.#newToStep;
    this.#newToFrame.clear();
  }

  forgetPresses(): void {
    this.#newToStep.clear();
    this.#newToFrame.clear();
  }

  #holds(name: string): boolean {
    return [...this.#bySource.values()].some((names) => names.includes(name));
  }
}
