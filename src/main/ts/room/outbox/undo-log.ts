/** While an action is being judged, collects the steps that would take its writes back. */
export class UndoLog {
  #steps: (() => void)[] | undefined;

  get isOpen(): boolean {
    return !!this.#steps;
  }

  open(): void {
    this.#steps = [];
  }

  onUndo(step: () => void): void {
    this.#steps?.push(step);
  }

  close(keep: boolean): void {
    const steps = this.#steps ?? [];
    this.#steps = undefined;
    if (!keep) for (const step of steps.reverse()) step();
  }
}

/** Why a removal, an action, a write or a start that a refused action made did not happen. */
export const UNDONE = "The action that did this was refused.";
