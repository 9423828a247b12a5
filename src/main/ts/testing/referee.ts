import { RefereedRoom } from "../referee/refereed-room.ts";
import type { ScreenlessGame } from "../referee/screenless-game.ts";
import type { FromPage } from "../room/wire/messages.ts";
import type { RefereePort } from "./hub/room.ts";

/** One run of the rules, in the very room that a hub's referee has. */
export class Referee {
  readonly room: RefereedRoom;
  readonly #port: RefereePort;
  readonly #unsent: FromPage[] = [];

  constructor(game: ScreenlessGame, port: RefereePort) {
    this.#port = port;
    this.room = new RefereedRoom(game, (message) => this.#unsent.push(message));
  }

  takeTurn(now: number): void {
    this.room.beginTurn(now, this.#port.inbox.splice(0));
    this.#port.store(this.room.endTurn().entries);
    for (const message of this.#unsent.splice(0)) this.#port.send(message);
  }
}
