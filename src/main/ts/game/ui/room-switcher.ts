import type { JoinError, JoinOptions, Room } from "../../room/api.ts";
import type { Refusal } from "../invites/refusal.ts";
import type { Context } from "./context.ts";
import type { JoinStatus } from "./contract.ts";
import { explain } from "./explain.ts";

const ASK_EVERY_MS = 1500;
/** Five minutes of asking. */
const MOST_ASKS = 200;

/** Moves the page to other rooms, one join at a time, and keeps asking at a room that runs another version. */
export class RoomSwitcher {
  status: JoinStatus = { is: "joining" };
  /** Why the code in the open field did not get the page in. */
  typed: Refusal | null = null;
  #busy = false;
  #followed: Refusal | null = null;
  #timer = 0;
  readonly #ui: Context;

  constructor(ui: Context) {
    this.#ui = ui;
  }

  /** Why a page that is in no room is not. */
  get refusal(): Refusal | null {
    return this.status.is === "out" ? this.status.refusal : null;
  }

  /** Resolves to the new room. `refused` hears why there is none; by default that is a passing notice. */
  async join(options: JoinOptions, refused = (error: JoinError) => this.#ui.say(error.message)): Promise<Room | null> {
    if (this.#busy) return null;
    this.#busy = true;
    const room = await this.#ui.join(options).catch(refused);
    this.#busy = false;
    this.#ui.redraw();
    return room ?? null;
  }

  joinTyped(text: string): void {
    const ui = this.#ui;
    try {
      const code = ui.client.parseCode(text);
      this.join({ code }, (error) => {
        this.typed = explain(error, code, ui.game);
        if (ui.panel !== "code") ui.say(error.message);
      });
    } catch (error) {
      this.typed = { message: (error as Error).message };
      ui.redraw();
    }
  }

  /** The player means that very room, so none is made in its place. */
  tryAgain(code: string): void {
    this.join({ code, create: false }, (error) => {
      const refusal =
        error.code === "bad-code" ? { message: `Room ${code} has closed.` } : explain(error, code, this.#ui.game);
      if (refusal.message === this.refusal?.message) this.#ui.say("Still no way in.");
      this.#stayOut(refusal);
    });
  }

  /** Call it with each redraw: a refusal is waited out only while it shows. */
  follow(): void {
    if (this.#ui.panel !== "code") this.typed = null;
    const refusal = this.typed ?? this.refusal;
    if (refusal === this.#followed) return;
    this.#followed = refusal;
    clearTimeout(this.#timer);
    if (refusal?.waits) this.#askLater(refusal, MOST_ASKS);
  }

  /** The game may have joined a room by itself meanwhile. */
  #stayOut(refusal: Refusal): void {
    if (this.refusal) this.status = { is: "out", refusal };
  }

  #askLater(refusal: Refusal, asksLeft: number): void {
    const ui = this.#ui;
    const { code } = refusal;
    const ask = async () => {
      // A join that the player has asked for goes first, and stays the last.
      if (this.#busy) return this.#askLater(refusal, asksLeft);
      try {
        await ui.join({ code });
      } catch (caught) {
        if (refusal !== this.#followed) return;
        const error = caught as JoinError;
        const next = explain(error, code, ui.game, true);
        // The hub itself may be restarting for the new version.
        const goesOn = next.waits || error.code === "offline" || error.code === "busy";
        if (goesOn && asksLeft) return this.#askLater(refusal, asksLeft - 1);
        const last = next.waits
          ? { ...next, waits: false, message: "That room still runs another version of the game." }
          : next;
        if (this.typed) this.typed = last;
        else this.#stayOut(last);
        ui.redraw();
      }
    };
    this.#timer = setTimeout(ask, ASK_EVERY_MS);
  }
}
