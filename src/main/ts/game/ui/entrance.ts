import type { JoinError, JoinOptions, Room } from "../../room/api";
import { explain, type Refusal } from "../refusal";
import type { Context } from "./context";

const ASK_EVERY_MS = 1500;
/** Five minutes of asking. */
const MOST_ASKS = 200;

/** Moves the page to other rooms, one join at a time, and keeps asking at a room that runs another version. */
export class Entrance {
  /** Why a page that is in no room is not. */
  outside: Refusal | null = null;
  /** Why the code in the open field did not get the page in. */
  typed: Refusal | null = null;
  #busy = false;
  #followed: Refusal | null = null;
  #timer = 0;
  readonly #ui: Context;

  constructor(ui: Context) {
    this.#ui = ui;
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
      const before = this.outside?.message;
      this.outside = explain(error, code, this.#ui.game);
      if (error.code === "bad-code") this.outside = { message: `Room ${code} has closed.` };
      else if (this.outside.message === before) this.#ui.say("Still no way in.");
    });
  }

  /** Call it with each redraw: a refusal is waited out only while it shows. */
  follow(): void {
    if (this.#ui.panel !== "code") this.typed = null;
    const refusal = this.typed ?? this.outside;
    if (refusal === this.#followed) return;
    this.#followed = refusal;
    clearTimeout(this.#timer);
    if (refusal?.waits) this.#askLater(refusal, MOST_ASKS);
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
        this[this.typed ? "typed" : "outside"] = next.waits
          ? { ...next, waits: false, message: "That room still runs another version of the game." }
          : next;
        ui.redraw();
      }
    };
    this.#timer = setTimeout(ask, ASK_EVERY_MS);
  }
}
