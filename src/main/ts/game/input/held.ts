/** What is held down, and by which key, finger or gamepad button. The shortest tap lasts one step and one frame. */
export class Held {
  readonly #bySource = new Map<string, readonly string[]>();
  readonly #newToStep = new Set<string>();
  readonly #newToFrame = new Set<string>();
  #fresh = this.#newToStep;

  get any(): boolean {
    return this.#bySource.size > 0;
  }

  press(source: string, names: readonly string[]): void {
    if (this.#bySource.has(source)) return;
    this.#bySource.set(source, names);
    for (const name of names) {
      this.#newToStep.add(name);
      this.#newToFrame.add(name);
    }
  }

  release(source: string): void {
    this.#bySource.delete(source);
  }

  releaseAll(): void {
    this.#bySource.clear();
    this.forgetPresses();
  }

  down(name: string): boolean {
    return this.pressed(name) || [...this.#bySource.values()].some((names) => names.includes(name));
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
}
