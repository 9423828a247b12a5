import type { Room } from "../../room/api";
import type { Context } from "./context";
import { button } from "./controls";
import { type Child, h } from "./dom";

export function missingPlayers(room: Room): number {
  return Math.max(0, room.spec.min - room.players.filter((player) => !player.away).length);
}

/** The host's ways into a match, and the care that a saved game needs. */
export class Starter {
  #hasSave = false;
  /** The lobby for which the hub was last asked about a save. */
  #room: Room | null = null;
  readonly #ui: Context;

  constructor(ui: Context) {
    this.#ui = ui;
  }

  /** `room` is the one whose lobby this page is hosting, if any. */
  follow(room: Room | null): void {
    if (room === this.#room) return;
    this.#room = room;
    this.#hasSave = false;
    if (room) this.#lookForSave(room).then(this.#ui.redraw);
  }

  /** Looks again at the press: the first answer may be on its way, or another tab may have saved since. */
  async start(room: Room): Promise<void> {
    if (await this.#lookForSave(room)) this.#ui.open("afresh");
    else await room.start({ save: this.#ui.saves });
  }

  view(room: Room): Child {
    const ui = this.#ui;
    const props = { disabled: missingPlayers(room) > 0 };
    const begin = (resume: boolean) => () => ui.attempt(() => room.start({ resume, save: ui.saves }));
    const start = () => ui.attempt(() => this.start(room));
    const question = h(
      ".note",
      { role: "alert" },
      h("p", {}, "Start afresh? This replaces your saved game."),
      button("", "Start afresh", begin(false), props),
      button("", "Cancel", () => ui.open(null), { mounted: (cancel: HTMLElement) => cancel.focus() }),
    );
    return (
      room.isHost &&
      h(
        ".start",
        {},
        this.#hasSave && button(".main", "Continue", begin(true), props),
        ui.panel === "afresh"
          ? question
          : button(this.#hasSave ? "" : ".main", room.match ? "Play again" : "Start game", start, props),
      )
    );
  }

  async #lookForSave(room: Room): Promise<boolean> {
    const found = this.#ui.saves && (await room.hasSave());
    if (room === this.#room) this.#hasSave = found;
    return found;
  }
}
