import type { ByteReader, ByteWriter } from "../room/wire/bytes.ts";
import { Decoder } from "../room/wire/decode.ts";
import { encodeWhole } from "../room/wire/encode.ts";
import { RefereedRoom, type ToReferee } from "./refereed-room.ts";
import type { ScreenlessGame } from "./screenless-game.ts";

const [BINARY, TEXT, PROGRESS] = [0, 1, 2];

/** A room whose turns and answers are bytes on the hub's pipe. */
export class PipedRoom {
  readonly #room: RefereedRoom;
  readonly #decoder = new Decoder();
  readonly #unsent: (string | Uint8Array)[] = [];

  constructor(game: ScreenlessGame) {
    this.#room = new RefereedRoom(game, (message) => this.#unsent.push(...encodeWhole(message, true)));
  }

  beginTurn(input: ByteReader): void {
    this.#room.beginTurn(input.float(), this.#newsIn(input));
  }

  *#newsIn(input: ByteReader): Generator<ToReferee> {
    while (input.more) yield this.#decoder.decode(input.byte() ? input.string() : input.bytes()) as ToReferee;
  }

  endTurn(out: ByteWriter): void {
    const { wantsTurn, entries } = this.#room.endTurn();
    out.byte(+wantsTurn);
    for (const message of this.#unsent.splice(0)) {
      if (typeof message === "string") out.byte(TEXT).string(message);
      else out.byte(BINARY).bytes(message);
    }
    for (const entry of entries) out.byte(PROGRESS).string(JSON.stringify(entry));
  }

  inspect(): object {
    return this.#room.inspect();
  }
}
