import { toUtf8 } from "../room/state/text.ts";
import { type ByteReader, ByteWriter } from "../room/wire/bytes.ts";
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

  /** The answer's parts. Joining them here would cost a buffer outside the heap. */
  endTurn(): Uint8Array[] {
    const { wantsTurn, entries } = this.#room.endTurn();
    const parts: Uint8Array[] = [Uint8Array.of(+wantsTurn)];
    const add = (kind: number, bytes: Uint8Array) =>
      parts.push(new ByteWriter().byte(kind).uint(bytes.length).finish(), bytes);
    for (const message of this.#unsent.splice(0)) {
      if (typeof message === "string") add(TEXT, toUtf8(message));
      else add(BINARY, message);
    }
    for (const entry of entries) add(PROGRESS, toUtf8(JSON.stringify(entry)));
    return parts;
  }

  inspect(): object {
    return this.#room.inspect();
  }
}
