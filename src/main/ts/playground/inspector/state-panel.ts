import { part, setText } from "../dom.ts";
import type { RefereeWatch } from "../referee.ts";
import type { Screen } from "../screen.ts";
import { StateView } from "./state.ts";

/** The state as the chosen screen has it or, in a refereed game, as the referee does. */
export class StatePanel {
  readonly #tree = new StateView(part("state"));
  #prefersReferee = true;

  constructor() {
    part("view-referee").onclick = () => (this.#prefersReferee = true);
    part("view-screen").onclick = () => (this.#prefersReferee = false);
  }

  draw(screen: Screen | undefined, { status, denied }: RefereeWatch): void {
    const ofReferee = !!status && this.#prefersReferee;
    part("views").hidden = !status;
    part("view-referee").ariaPressed = `${ofReferee}`;
    part("view-screen").ariaPressed = `${!ofReferee}`;
    setText(part("view-screen"), `Screen ${screen?.number}`);
    part("denied").hidden = !(denied && screen?.room?.refereed);
    if (ofReferee) {
      setText(part("viewer"), status.state ? "as the referee has it, with all secrets" : "the referee is not running");
      this.#tree.draw(status.state ?? undefined);
    } else {
      setText(part("viewer"), `as screen ${screen?.number} has it`);
      this.#tree.draw(screen?.room);
    }
  }
}
