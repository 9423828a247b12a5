import type { RoomRow } from "../api.ts";
import { joinError } from "../link/link.ts";
import type { Dial } from "../link/socket.ts";
import { TokenBucket } from "../link/token-bucket.ts";
import type { Session } from "../session/session.ts";
import { askOnOwnSocket } from "./query.ts";

type Rows = readonly RoomRow[] | null;

/** Asks for the room list a little less often than the hub allows. Callers who ask the same thing share one answer. */
export class RoomList {
  readonly #budget = new TokenBucket(0.9, 2);
  readonly #asking = new Map<string, Promise<Rows>>();

  get(spec: object, dial: Dial, session: () => Session | undefined): Promise<Rows> {
    const key = JSON.stringify(spec);
    const rows = this.#asking.get(key) ?? this.#ask(spec, dial, session).finally(() => this.#asking.delete(key));
    this.#asking.set(key, rows);
    return rows;
  }

  async #ask(spec: object, dial: Dial, current: () => Session | undefined): Promise<Rows> {
    const wait = this.#budget.spend(1);
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    const session = current();
    let answer = session?.link.up && !session.link.local ? await session.requests.ask({ t: "rooms", spec }) : undefined;
    // The room may have closed meanwhile, or a stalled link may have delivered two requests together.
    if (!answer || answer.ok === false || answer.error) answer = await askOnOwnSocket(dial, { t: "rooms", spec });
    if (answer.error) throw joinError("busy", answer.error);
    return answer.rooms ?? null;
  }
}
