import type { JsonObject } from "../../room/api.ts";
import type { Layout, Numbers } from "./layout.ts";

/** A flat state at one time. Its tree is made when it is first read. */
export class Version {
  readonly layout: Layout;
  readonly numbers: Numbers;
  /** Its own tree, or until that is made the newest before it, whose unchanged branches it will share. */
  #known: JsonObject;
  #isMade = false;

  constructor(layout: Layout, numbers: Numbers, known = layout.root.origin) {
    this.layout = layout;
    this.numbers = numbers;
    this.#known = known;
  }

  get tree(): JsonObject {
    if (!this.#isMade) this.#known = this.layout.treeOf(this.numbers, this.#known);
    this.#isMade = true;
    return this.#known;
  }

  next(numbers: Numbers): Version {
    return new Version(this.layout, numbers, this.#known);
  }
}
