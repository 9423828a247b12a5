import { showInAddress } from "../invites/address.ts";
import type { Refusal } from "../invites/refusal.ts";
import type { Context } from "./context.ts";
import { button, card, panelButton, reveal, textForm } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { extras } from "./on-demand.ts";
import type { RoomSwitcher } from "./room-switcher.ts";

function reloadButton({ reloadInto }: Refusal, look: string): Child {
  const reload = () => {
    showInAddress(reloadInto ?? "");
    location.reload();
  };
  return reloadInto && button(look, "Reload the page", reload);
}

export function codeForm(ui: Context, switcher: RoomSwitcher): Child {
  const { typed } = switcher;
  const field = { autocapitalize: "characters", spellcheck: "false" };
  const problem =
    typed &&
    h(
      ".problem",
      { key: typed.message, mounted: reveal },
      h("p", { role: "alert" }, typed.message),
      extras?.linkElsewhere(typed, ""),
      reloadButton(typed, ""),
    );
  return (
    ui.panel === "code" && textForm("Code or invite link", field, "Go", (text) => switcher.joinTyped(text), problem)
  );
}

export function newRoomButton(ui: Context, switcher: RoomSwitcher, look: string, afterIdle?: boolean): Tag {
  return button(look, ui.dropIn && !afterIdle ? "Play" : "Start a new room", () => switcher.join({}));
}

export function galleryLink({ gallery }: Context): Child {
  return gallery && h("a.link.gallery", { href: gallery }, "All games");
}

/** The card of a page that is in no room. */
export function outside(ui: Context, switcher: RoomSwitcher, refusal: Refusal): Tag {
  const { message, code, waits, reloadInto, elsewhere, idle } = refusal;
  const mainUnless = (before: unknown) => (before ? "" : ".main");
  return card(
    ui,
    "out",
    message,
    h(
      ".start",
      {},
      extras?.linkElsewhere(refusal, ".main"),
      reloadButton(refusal, mainUnless(elsewhere || waits)),
      code && !waits && button(mainUnless(reloadInto), `Try ${code} again`, () => switcher.tryAgain(code)),
      newRoomButton(ui, switcher, mainUnless(elsewhere || reloadInto || code), idle),
    ),
    h(".links", {}, panelButton(ui, ".link", "Join with a code", "code")),
    codeForm(ui, switcher),
    galleryLink(ui),
  );
}
