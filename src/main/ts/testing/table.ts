import type { ScreenlessGame } from "../referee/screenless-game.ts";
import type { JoinOptions } from "./api.ts";
import { HubRoom } from "./hub/room.ts";
import { Page } from "./page.ts";
import { Referee } from "./referee.ts";
import type { Sandbox } from "./sandbox.ts";

/** Far more than a start takes, with its greetings and the actions of each `setup`. */
const MAX_ROUNDS = 1000;

/** A room, its referee and its pages, on links with no delay. */
export class Table {
  readonly hub: HubRoom;
  /** By player id. */
  readonly pages = new Map<string, Page>();
  referee: Referee;
  readonly #copy: () => ScreenlessGame;
  readonly #sandbox: Sandbox;

  constructor(copy: () => ScreenlessGame, sandbox: Sandbox) {
    const game = copy();
    this.#copy = copy;
    this.#sandbox = sandbox;
    this.hub = new HubRoom(game, () => sandbox.now);
    this.referee = new Referee(game, this.hub.connectReferee());
  }

  /** Returns the player's id. */
  join(name: string, options: JoinOptions): string {
    const id = this.hub.admit(name, options);
    this.openPage(id);
    return id;
  }

  openPage(id: string): void {
    this.pages.set(id, new Page(this.#copy(), this.hub.connectPage(id), this.#sandbox.now));
  }

  moveRules(): void {
    this.referee = new Referee(this.#copy(), this.hub.connectReferee());
  }

  step(): void {
    this.#sandbox.tick();
    for (const page of this.pages.values()) page.step(this.#sandbox.now);
    this.hub.tick();
    this.#exchange(this.referee.isDue(true));
  }

  /** Rules that have no steps get no turn as time passes, and would show their things where they were. */
  catchUp(): void {
    if (this.referee.time < this.#sandbox.now) this.settle();
  }

  /** Passes messages on until everyone has heard everything. A promise's callback may have written for the referee. */
  settle(): void {
    this.#exchange(true);
  }

  #exchange(beginsWithTurn: boolean): void {
    const { hub, pages } = this;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      for (const [id, page] of pages) {
        if (hub.isConnected(id)) page.exchange();
        else pages.delete(id);
      }
      hub.sendFrame();
      if ((beginsWithTurn && !round) || this.referee.isDue(false)) this.referee.takeTurn(this.#sandbox.now);
      hub.sendFrame();
      if (hub.isQuiet) return;
    }
    throw new Error("The rules and the pages answer each other without end, while no time passes.");
  }
}
