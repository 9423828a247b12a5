import { browserStore } from "../../common/store.ts";
import type { Room, SavedGame, StartOptions } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button, confirmation } from "./controls.ts";
import { type Child, h } from "./dom.ts";
import { nameOf } from "./names.ts";
import { extras } from "./on-demand.ts";
import { SaveFinder } from "./save-finder.ts";

export function missingPlayers(room: Room): number {
  return Math.max(0, room.spec.min - room.players.filter((player) => !player.away).length);
}

const mayStart = (room: Room) => room.isLeader || room.deputyId === room.me.id;

/** The ways into a match, and the care that a saved game needs. */
export class StartControls {
  readonly #ui: Context;
  readonly #saves: SaveFinder;
  readonly #forgetsGuests: boolean;
  /** The room in which a press is being carried out. It may wait out a drop there, and holds up no other. */
  #busyIn: Room | null = null;

  constructor(ui: Context) {
    this.#ui = ui;
    this.#saves = new SaveFinder(ui.redraw);
    this.#forgetsGuests = ui.saves && !browserStore("localStorage").set("probe", null);
  }

  /** `room` is the one whose lobby is on screen and connected, if any. */
  follow(room: Room | null): void {
    this.#saves.follow(this.#ui.saves ? room : null);
  }

  /** Looks again at the press: the first answer may be on its way, or another tab may have saved since. */
  start(room: Room): void {
    const ui = this.#ui;
    const saves = this.#saves;
    this.#run(room, async () => {
      const { match } = room;
      const finding = !ui.saves ? "none" : saves.finding === "unreachable" ? saves.finding : await saves.look(room);
      if (room.closed || room.match !== match) return;
      if (finding === "none") await room.start({ save: ui.saves });
      else ui.open(finding === "found" ? "afresh" : "anyway");
    });
  }

  /** What there is to know about saves, and then the buttons. */
  view(room: Room): Child[] {
    const others = extras?.othersSaves(room, this.#saves.finding) ?? [];
    const note =
      this.#saves.finding === "unreachable"
        ? "Saved games cannot be reached right now. Still looking…"
        : extras?.aboutOthersSaves(room, others, mayStart(room)) || this.#aboutStorage(room);
    const controls = mayStart(room)
      ? this.#startControls(room, others)
      : [extras?.offerButton(room, others, (request) => this.#run(room, request))];
    return [
      note && h("p.note", { "aria-live": "polite" }, note),
      controls.some(Boolean) && h(".start", {}, ...controls),
    ];
  }

  async #run(room: Room, request: () => Promise<unknown>): Promise<void> {
    if (this.#busyIn === room) return;
    this.#busyIn = room;
    await this.#ui.attempt(() => request().catch((error) => room.closed || Promise.reject(error)));
    if (this.#busyIn === room) this.#busyIn = null;
  }

  /** A guest's saves hang on a secret that the browser has to keep. */
  #aboutStorage(room: Room): string | false {
    return (
      this.#forgetsGuests &&
      !room.signedIn &&
      "This browser blocks storage here, so your saved game will not be found after you close or reload the page."
    );
  }

  #startControls(room: Room, others: readonly SavedGame[]): Child[] {
    const ui = this.#ui;
    const disabled = missingPlayers(room) > 0;
    const begin = (look: string, label: string, how: StartOptions) =>
      button(look, label, () => this.#run(room, () => room.start(how)), { key: how.from ?? label, disabled });
    const ask = (text: string, label: string, how: StartOptions) =>
      confirmation(text, begin("", label, how), () => ui.open(null));

    const offers = room.isLeader ? others.filter(({ offered }) => offered) : [];
    const resumes = [...(this.#saves.finding === "found" ? [undefined] : []), ...offers.map(({ id }) => id)];
    const asksAnyway = ui.panel === "anyway" && this.#saves.finding === "unreachable";
    const asks = ui.panel === "afresh" || asksAnyway;
    return [
      ...resumes.map((from, index) =>
        begin(index ? "" : ".main", from ? `Continue ${nameOf(room, from)}'s game` : "Continue", {
          resume: true,
          from,
        }),
      ),
      ui.panel === "afresh" && ask("Start afresh? This replaces your saved game.", "Start afresh", {}),
      asksAnyway &&
        ask("Play anyway? If you have a saved game, it is kept and this match is not saved.", "Play anyway", {
          keepSave: true,
        }),
      !asks &&
        button(resumes.length ? "" : ".main", room.match ? "Play again" : "Start game", () => this.start(room), {
          key: "start",
          disabled,
        }),
    ];
  }
}
