import type { Room, RoomRow } from "../../room/api";
import type { Context } from "./context";
import { button } from "./controls";
import { type Child, h, type Tag } from "./dom";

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
    const ask = async () => {
      // A request that fails leaves the last list standing until the next one.
      this.#rows = await this.#ui.client.rooms({ spec: room.spec }).catch(() => this.#rows);
      this.#ui.redraw();
    };
    this.#timer = setInterval(ask, ASK_EVERY_MS);
    ask();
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
    const join = () => this.#ui.attempt(() => this.#ui.join({ code }));
    return h(
      "li",
      { key: code },
      h("p", { id: code }, h("b", { dir: "auto" }, host), facts.filter(Boolean).join(" · ")),
      button("", "Join", join, { "aria-describedby": code }),
    );
  }
}
