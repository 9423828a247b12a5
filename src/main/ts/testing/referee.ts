import { RefereedRoom } from "../referee/refereed-room.ts";
import type { ScreenlessGame } from "../referee/screenless-game.ts";
import type { FromPage } from "../room/wire/messages.ts";
import type { RefereePort } from "./hub/room.ts";

/** One run of the rules, in the very room that a hub's referee has. */
export class Referee {
  readonly room: RefereedRoom;
  readonly #port: RefereePort;
  readonly #unsent: FromPage[] = [];
  #wantsTurn = false;
  /** Of its last turn. */
  time = 0;

  constructor(game: ScreenlessGame, port: RefereePort) {
    this.#port = port;
    this.room = new RefereedRoom(game, (message) => this.#unsent.push(message));
  }

  /** `atTick`: time has passed. */
  isDue(atTick: boolean): boolean {
    return this.#port.inbox.length > 0 || (atTick && this.#wantsTurn);
  }

  takeTurn(now: number): void {
    this.time = now;
    this.room.beginTurn(now, this.#port.inbox.splice(0));
    const { wantsTurn, entries } = this.room.endTurn();
    this.#wantsTurn = wantsTurn;
    this.#port.store(entries);
    for (const message of this.#unsent.splice(0)) this.#port.send(message);
  }
}
