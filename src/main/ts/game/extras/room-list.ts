import type { JoinError, Room, RoomRow } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { button } from "../ui/controls.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { messageOf } from "../ui/explain.ts";
import { join } from "../ui/requests.ts";
import { t } from "../words/words.ts";
import { summary } from "./entries.ts";

const ASK_EVERY_MS = 5000;

/** The other rooms of this game, kept fresh only while somebody can see them. */
export class RoomList {
  #rows: readonly RoomRow[] | null = null;
  #room: Room | null = null;
  #timer = 0;
  readonly #ui: Context;

  constructor(ui: Context) {
    this.#ui = ui;
  }

  /** `room` is the one whose lobby is on screen, if any. */
  follow(room: Room | null): void {
    if (room === this.#room) return;
    this.#room = room;
    clearInterval(this.#timer);
    if (!room || room.local || !room.spec.roomList) return;
    this.#timer = setInterval(() => this.#ask(), ASK_EVERY_MS);
    this.#ask();
  }

  async #ask(): Promise<void> {
    // It would dial a socket of its own, and each one that fails makes Firefox slower to let the room's through.
    if (!this.#room?.online) return;
    // A request that fails leaves the last list standing until the next one.
    this.#rows = await tickcli.rooms({ spec: this.#room.spec }).catch(() => this.#rows);
    this.#ui.redraw();
  }

  #refused(code: string, error: JoinError): void {
    const hasClosed = error.code === "bad-code";
    this.#ui.say(hasClosed ? t("roomClosed") : messageOf(error));
    if (hasClosed) this.#rows = this.#rows?.filter((row) => row.code !== code) ?? null;
    this.#ask();
  }

  view(room: Room): Child {
    if (!this.#rows || room.local || !room.spec.roomList) return null;
    const others = this.#rows.filter((row) => !row.you && row.code !== room.code);
    const open = others.filter((row) => !row.full);
    const full = others.length - open.length;
    return h(
      ".rooms",
      {},
      h("h2", {}, t(full ? "roomsFull" : "rooms", { n: full })),
      open.length ? h("ul", {}, ...open.map((row) => this.#row(room, row))) : h("p", {}, t("noRooms")),
    );
  }

  #row(room: Room, { code, host, players, max, started, ping, slowed, settings }: RoomRow): Tag {
    const link = t(ping < 80 ? "roomFast" : ping < 200 ? "roomOk" : "roomSlow");
    const facts = [
      `${players} / ${max}`,
      t(started ? "roomPlaying" : "roomWaiting"),
      ping && link,
      slowed && t("roomBusy"),
    ];
    const chosen = summary(room.spec.settings, settings);
    const enter = () => join(this.#ui, { code, create: false }, (error) => this.#refused(code, error));
    return h(
      "li",
      { key: code },
      h(
        "p",
        { id: code },
        h("b", { dir: "auto" }, host),
        facts.filter(Boolean).join(" · "),
        chosen && h("span", {}, chosen),
      ),
      button("", t("join"), enter, { "aria-describedby": code }),
    );
  }
}
