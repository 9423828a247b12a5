import type { Room } from "../../room/api.ts";
import { isFramed, webAddress, withRoom } from "../invites/address.ts";
import { secretIn, takeSecretFromAddress } from "../invites/identity.ts";
import { listen } from "../screen/lifetime.ts";
import type { Context } from "../ui/context.ts";
import { button, confirmation, focusField, panelButton, reveal, textForm } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { join } from "../ui/requests.ts";
import { t } from "../words/words.ts";

const ownSecret = () => tickcli.storage.browser.get("person") ?? "";

/** Never `inviteUrl`: a portal would keep the secret in its address bar, from where people copy invitations. */
const ownLink = () => `${withRoom(location.href, "").split("#")[0]}#me=${encodeURIComponent(ownSecret())}`;

/** Gives a guest the link that makes another browser them, and asks before such a link changes who this one is. */
export class Identity {
  /** The secret of a link that waits for the player's answer. Empty for a mangled one. */
  #offered: string | null = null;
  #copyFailed = false;
  readonly #ui: Context;
  readonly #givesLinks: boolean;

  /** `opened` is what game.js found in the address. One that does not look would let a secret into invite links. */
  constructor(ui: Context, opened: string | null) {
    this.#ui = ui;
    this.#givesLinks = !!webAddress(location.href);
    this.#consider(takeSecretFromAddress() ?? opened);
    listen("hashchange", () => this.#consider(takeSecretFromAddress()));
  }

  /** Returns whether the text was such a link. */
  pasted(text: string): boolean {
    const secret = secretIn(text);
    this.#consider(secret);
    return secret !== null;
  }

  button(room: Room, look: string): Child {
    return (
      this.#isOffered(room) && panelButton(this.#ui, look, t("keepProgress"), this.#isShown ? "secret" : "identity")
    );
  }

  panel(room: Room): Child {
    const ui = this.#ui;
    const isShown = this.#isShown;
    if (!this.#isOffered(room) || !(isShown || ui.panel === "identity")) return null;
    const field = h("input", { readonly: true, value: ownLink(), mounted: focusField });
    const paste = (text: string) => this.#consider(secretIn(text) ?? "");
    return h(
      ".identity",
      { mounted: reveal },
      h("p", {}, t("aboutOwnLink")),
      h(
        ".row",
        {},
        button("", t("copyOwnLink"), () => this.#copy()),
        button("", t(isShown ? "hideOwnLink" : "showOwnLink"), () => this.#show(!isShown)),
      ),
      isShown
        ? h("label", {}, t("copyByHand"), field)
        : this.#copyFailed && h("p", { role: "alert" }, t("copyBlocked")),
      // A frame has no address bar, and a browser keeps its storage apart from that of the same page in a tab.
      isFramed() && textForm(t("pasteOwnLink"), { mounted: undefined }, t("go"), paste),
    );
  }

  question(): Child {
    const secret = this.#offered;
    const dismiss = () => {
      this.#offered = null;
    };
    if (secret === null) return null;
    if (secret)
      return confirmation(
        t("askSwitch"),
        button("", t("switchPlayer"), () => this.#become(secret)),
        dismiss,
      );
    return h(".note", { role: "alert", mounted: reveal }, h("p", {}, t("brokenLink")), button("", t("close"), dismiss));
  }

  get #isShown(): boolean {
    return this.#ui.panel === "secret";
  }

  #isOffered(room: Room): boolean {
    return this.#givesLinks && !room.local && !room.signedIn && !!secretIn(ownLink());
  }

  /** It is the same panel, so the focus still returns to the button that opened it. */
  #show(isShown: boolean): void {
    this.#ui.panel = isShown ? "secret" : "identity";
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(ownLink());
      this.#ui.say(t("copied"));
    } catch {
      // The screen may be on a stream, so even now the link shows only on request.
      this.#copyFailed = true;
      this.#ui.redraw();
    }
  }

  #consider(secret: string | null): void {
    if (secret === null) return;
    const isOwn = !!secret && secret === ownSecret();
    this.#offered = isOwn ? null : secret;
    if (isOwn) this.#ui.say(t("linkInUse"));
    // A field that the link was pasted into goes too.
    this.#ui.open(null);
  }

  #become(secret: string): void {
    this.#offered = null;
    // The seat is the old person's, and a reload would take it again.
    tickcli.room?.leave();
    // The game's variables may hold what the old person had. But a secret that is only in memory would not outlive a reload.
    if (tickcli.storage.browser.set("person", secret)) location.reload();
    else join(this.#ui, {});
  }
}
