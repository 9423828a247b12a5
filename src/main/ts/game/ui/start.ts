import type { Room, StartOptions } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context, Starter } from "./context.ts";
import { button, confirmation } from "./controls.ts";
import { type Child, h } from "./dom.ts";
import { SaveFinder } from "./save-finder.ts";

export function missingPlayers(room: Room): number {
  return Math.max(0, room.spec.min - room.players.filter((player) => !player.away).length);
}

export const mayStart = (room: Room): boolean => room.isLeader || room.deputyId === room.me.id;

/** The ways into a match, and the care that a saved game needs. */
export class StartControls {
  readonly #ui: Context;
  /** The game saves. */
  readonly #save: boolean;
  readonly #finder: SaveFinder;
  /** The room in which a press is being carried out. It may wait out a drop there, and holds up no other. */
  #busyIn: Room | null = null;

  constructor(ui: Context, save: boolean) {
    this.#ui = ui;
    this.#save = save;
    this.#finder = new SaveFinder(ui.redraw);
  }

  /** `room` is the one whose lobby is on screen and connected, if any. */
  follow(room: Room | null): void {
    this.#finder.follow(this.#save ? room : null);
  }

  /** Without `how` it looks for a save again: the first answer may be on its way, or another tab may have saved since. */
  async start(room: Room, how?: StartOptions): Promise<void> {
    const ui = this.#ui;
    const finder = this.#finder;
    const save = this.#save;
    const { match } = room;
    if (this.#busyIn === room) return;
    this.#busyIn = room;
    const finding = how || !save ? "none" : finder.finding === "unreachable" ? finder.finding : await finder.look(room);
    if (!room.closed && room.match === match) {
      if (finding === "found") ui.open("afresh");
      else if (finding === "unreachable" && ui.extras) ui.open("anyway");
      else {
        await room
          .start({ save, keepSave: finding !== "none", ...how })
          .catch(({ message }) => room.closed || ui.say(t(how?.resume ? "notContinued" : "notStarted") || message));
      }
    }
    if (this.#busyIn === room) this.#busyIn = null;
  }

  /** What there is to know about saves, and then the buttons. The first of those is the main one. */
  view(room: Room): Child {
    const ui = this.#ui;
    const { finding } = this.#finder;
    const disabled = missingPlayers(room) > 0;
    const begin: Starter["button"] = (label, how) =>
      button("", label, () => this.start(room, how), { key: how?.from ?? label, disabled });
    const [note, first, instead] = ui.extras?.start(room, { finding, button: begin }) ?? [];
    const own = mayStart(room) && [
      finding === "found" && !room.quick && begin(t("continue"), { resume: true }),
      ui.panel === "afresh"
        ? confirmation(t("askAfresh"), begin(t("afresh"), {}), () => ui.open(null))
        : instead || begin(t(room.match ? "playAgain" : "start")),
    ];
    return [note, h(".start", {}, first, own)];
  }
}
