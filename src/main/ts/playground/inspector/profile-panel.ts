import { part, setText } from "../dom.ts";
import type { Screen } from "../screen.ts";
import { StateView } from "./state.ts";

/** What the person on the chosen screen keeps in this game. */
export class ProfilePanel {
  readonly #tree = new StateView(part("profile"));
  readonly #reset = part<HTMLButtonElement>("reset-profile");
  #screen: Screen | undefined;

  constructor() {
    this.#reset.onclick = () => {
      setText(part("not-reset"), "");
      this.#screen?.resetProfile().catch(({ message }) => setText(part("not-reset"), `Not reset. ${message}`));
    };
  }

  draw(screen: Screen | undefined): void {
    if (screen !== this.#screen) setText(part("not-reset"), "");
    this.#screen = screen;
    const room = screen?.room?.closed ? undefined : screen?.room;
    setText(part("profile-owner"), `of screen ${screen?.number}`);
    this.#reset.disabled = !room || room.local;
    this.#tree.show(room?.profile(room.me.id) ?? {});
  }
}
