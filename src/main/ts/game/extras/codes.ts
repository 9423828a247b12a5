import type { JoinError } from "../../room/api.ts";
import type { Refusal } from "../invites/refusal.ts";
import type { Context } from "../ui/context.ts";
import { panelButton, reveal, textForm } from "../ui/controls.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { explain, messageOf } from "../ui/explain.ts";
import { join } from "../ui/requests.ts";
import { t } from "../words/words.ts";
import { linkElsewhere, reloadButton } from "./mismatch.ts";

const ASK_EVERY_MS = 1500;
/** Five minutes of asking. */
const MOST_ASKS = 200;

/** Joins by code, and keeps asking at a room that runs another version. */
export class Codes {
  /** Why the code in the open field did not get the page in. */
  #typed: Refusal | undefined;
  #followed: Refusal | undefined;
  #timer = 0;
  readonly #ui: Context;
  readonly #takenElsewhere: (text: string) => boolean;

  /** `takenElsewhere` is offered each text first, since not every link names a room. */
  constructor(ui: Context, takenElsewhere: (text: string) => boolean) {
    this.#ui = ui;
    this.#takenElsewhere = takenElsewhere;
  }

  link(): Tag {
    return panelButton(this.#ui, ".link", t("joinByCode"), "code");
  }

  form(): Child {
    const typed = this.#typed;
    const field = { autocapitalize: "characters", spellcheck: "false" };
    const problem =
      typed &&
      h(
        ".problem",
        { key: typed.message, mounted: reveal },
        h("p", { role: "alert" }, typed.message),
        linkElsewhere(typed),
        reloadButton(typed),
      );
    return this.#ui.panel === "code" && textForm(t("codeField"), field, t("go"), (text) => this.#join(text), problem);
  }

  /** Another try at the room that the page is out of has failed. */
  refusedAgain(code: string | undefined, error: JoinError): void {
    const ui = this.#ui;
    const refusal = error.code === "bad-code" ? { message: t("codeClosed", { code }) } : explain(ui, error, code);
    if (refusal.message === ui.refusal?.message) ui.say(t("stillOut"));
    this.#stayOut(refusal);
  }

  /** Call it with each redraw: a refusal is waited out only while it shows. */
  follow(): void {
    if (this.#ui.panel !== "code") this.#typed = undefined;
    const refusal = this.#typed ?? this.#ui.refusal;
    if (refusal === this.#followed) return;
    this.#followed = refusal;
    clearTimeout(this.#timer);
    if (refusal?.waits) this.#askLater(refusal, MOST_ASKS);
  }

  #join(text: string): void {
    const ui = this.#ui;
    if (this.#takenElsewhere(text)) return;
    try {
      const code = tickcli.parseCode(text);
      join(ui, { code }, (error) => {
        this.#typed = explain(ui, error, code);
        if (ui.panel !== "code") ui.say(messageOf(error));
      });
    } catch (error) {
      this.#typed = { message: messageOf(error as JoinError) };
      ui.redraw();
    }
  }

  /** The game may have joined a room by itself meanwhile. */
  #stayOut(refusal: Refusal): void {
    this.#ui.refusal &&= refusal;
  }

  #askLater(refusal: Refusal, asksLeft: number): void {
    const ui = this.#ui;
    const { code } = refusal;
    const ask = async () => {
      // A join that the player has asked for goes first, and stays the last.
      if (ui.joining) return this.#askLater(refusal, asksLeft);
      try {
        await ui.move({ code });
      } catch (caught) {
        if (refusal !== this.#followed) return;
        const error = caught as JoinError;
        const next = explain(ui, error, code, true);
        // The hub itself may be restarting for the new version.
        const goesOn = next.waits || error.code === "offline" || error.code === "busy";
        if (goesOn && asksLeft) return this.#askLater(refusal, asksLeft - 1);
        const last = next.waits ? { ...next, waits: false, message: t("stillOtherVersion") } : next;
        if (this.#typed) this.#typed = last;
        else this.#stayOut(last);
        ui.redraw();
      }
    };
    this.#timer = setTimeout(ask, ASK_EVERY_MS);
  }
}
