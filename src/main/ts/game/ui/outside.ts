import type { Refusal } from "../invites/refusal.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button, card } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { join } from "./requests.ts";

export function newRoomButton(ui: Context, look: string, afterIdle?: boolean): Tag {
  return button(look, t(ui.game.dropIn && !afterIdle ? "play" : "newRoom"), () => join(ui, {}));
}

/** The card of a page that is in no room. */
export function outside(ui: Context, refusal: Refusal): Child {
  const { message, code, waits, idle } = refusal;
  const [first, below, refused] = ui.extras?.outside(refusal) ?? [];
  // The player means that very room, so none is made in its place.
  const tryAgain = () => join(ui, { code, create: false }, refused);
  return card(
    ui,
    "out",
    message,
    h(".start", {}, first, code && !waits && button("", t("tryAgain", refusal), tryAgain), newRoomButton(ui, "", idle)),
    below,
  );
}
