import type { Room } from "../../room/api.ts";
import type { Finding } from "./context.ts";

const RETRY_MS = 2000;
/** A database that hangs is as far out of reach as one that refuses. */
const PATIENCE_MS = 3000;

/** Knows whether this person has a save, and keeps looking while the hub cannot tell. */
export class SaveFinder {
  finding: Finding = "looking";
  #room: Room | null = null;
  #unsaved = false;
  #timer = 0;
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** `room` is the one whose lobby is on screen and connected, if any. */
  follow(room: Room | null): void {
    // A save that was held up may be the first.
    const unsaved = !!room?.unsaved;
    if (room === this.#room && unsaved === this.#unsaved) return;
    if (room !== this.#room) this.finding = "looking";
    this.#room = room;
    this.#unsaved = unsaved;
    clearTimeout(this.#timer);
    if (room) this.look(room);
  }

  look(room: Room): Promise<Finding> {
    return new Promise((resolve) => {
      const note = (finding: Finding) => {
        resolve(finding);
        if (room !== this.#room) return;
        this.finding = finding;
        this.#changed();
      };
      const overdue = setTimeout(note, PATIENCE_MS, "unreachable");
      const answered = (finding: Finding) => {
        clearTimeout(overdue);
        note(finding);
        if (room !== this.#room) return;
        clearTimeout(this.#timer);
        if (finding === "unreachable") this.#timer = setTimeout(() => this.look(room), RETRY_MS);
      };
      room.hasSave().then(
        (found) => answered(found ? "found" : "none"),
        () => answered("unreachable"),
      );
    });
  }
}
