import { TokenBucket } from "../link/token-bucket.ts";
import { checkName, checkSize, EFFECT_BYTES, jsonSize, KB } from "../state/limits.ts";
import { copyOf } from "../state/merge.ts";
import type { ForBot, Named } from "../wire/messages.ts";
import type { UndoLog } from "./undo-log.ts";

/** Enough for the largest effect in every frame. */
const BYTES_A_SECOND = 48 * KB;
/** Less than the hub's, since a link delivers in bunches. No more than this waits to be sent, either. */
const BURST_BYTES = 64 * KB;

/** This page's unsent effects. Those past the limit are dropped. */
export class Effects {
  readonly #undoLog: UndoLog;
  readonly #waiting: ForBot<Named>[] = [];
  #bytes = 0;
  readonly #bucket = new TokenBucket(BYTES_A_SECOND, BURST_BYTES);
  #warned = false;

  constructor(undoLog: UndoLog) {
    this.#undoLog = undoLog;
  }

  get due(): boolean {
    return this.#waiting.length > 0;
  }

  /** While the link is down, a dropped effect is no fault of the game's. */
  add(name: string, input: unknown, linkIsUp: boolean, bot?: number): void {
    const effect = { name: checkName("An effect's name", name), data: copyOf(input, "data"), bot };
    const bytes = checkSize("An effect's data", jsonSize(effect.data), EFFECT_BYTES);
    const cost = Math.max(32, bytes + effect.name.length);
    if (!this.#bucket.spend(cost) && this.#bytes + cost <= BURST_BYTES) {
      this.#bytes += cost;
      this.#waiting.push(effect);
      this.#undoLog.onUndo(() => {
        if (this.#waiting.pop()) this.#bytes -= cost;
        this.#bucket.spend(-cost);
      });
      return;
    }
    this.#bucket.spend(-cost);
    if (this.#warned || !linkIsUp) return;
    this.#warned = true;
    console.warn(
      `Effects such as "${name}" are being dropped: the limit is ${BYTES_A_SECOND / KB} KB a second, and ${BURST_BYTES / KB} KB at once.`,
    );
  }

  take(): ForBot<Named>[] {
    this.#bytes = 0;
    return this.#waiting.splice(0);
  }
}
