import type { JoinError, Room, RoomRow } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import type { RoomSwitcher } from "./room-switcher.ts";

const ASK_EVERY_MS = 5000;

/** The other rooms of this game, kept fresh only while somebody can see them. */
export class RoomList {
  #rows: readonly RoomRow[] | null = null;
  #room: Room | null = null;
  #timer = 0;
  readonly #ui: Context;
  readonly #switcher: RoomSwitcher;

  constructor(ui: Context, switcher: RoomSwitcher) {
    this.#ui = ui;
    this.#switcher = switcher;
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
    // A request that fails leaves the last list standing until the next one.
    this.#rows = await this.#ui.client.rooms({ spec: this.#room?.spec }).catch(() => this.#rows);
    this.#ui.redraw();
  }

  #refused(code: string, error: JoinError): void {
    const hasClosed = error.code === "bad-code";
    this.#ui.say(hasClosed ? "That room has closed." : error.message);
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
      h("h2", {}, full ? `Other rooms (${full} full)` : "Other rooms"),
      open.length ? h("ul", {}, ...open.map((row) => this.#row(row))) : h("p", {}, "None open right now."),
    );
  }

  #row({ code, host, players, max, started, ping, slowed }: RoomRow): Tag {
    const link = ping < 80 ? "fast" : ping < 200 ? "ok" : "slow";
    const facts = [`${players} / ${max}`, started ? "playing" : "waiting", ping && link, slowed && "busy"];
    const join = () => this.#switcher.join({ code, create: false }, (error) => this.#refused(code, error));
    return h(
      "li",
      { key: code },
      h("p", { id: code }, h("b", { dir: "auto" }, host), facts.filter(Boolean).join(" · ")),
      button("", "Join", join, { "aria-describedby": code }),
    );
  }
}
