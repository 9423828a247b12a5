/** What is held down, and by which key, finger or gamepad button. A tap shorter than a step still lasts one. */
export class Held {
  readonly #bySource = new Map<string, readonly string[]>();
  readonly #fresh = new Set<string>();

  get any(): boolean {
    return this.#bySource.size > 0;
  }

  press(source: string, names: readonly string[]): void {
    if (this.#bySource.has(source)) return;
    this.#bySource.set(source, names);
    for (const name of names) this.#fresh.add(name);
  }

  release(source: string): void {
    this.#bySource.delete(source);
  }

  releaseAll(): void {
    this.#bySource.clear();
    this.endStep();
  }

  down(name: string): boolean {
    return this.pressed(name) || [...this.#bySource.values()].some((names) => names.includes(name));
  }

  pressed(name: string): boolean {
    return this.#fresh.has(name);
  }

  endStep(): void {
    this.#fresh.clear();
  }
}
