import type { Room } from "../room/api.ts";
import { roomOf } from "../room/facade/room.ts";
import { refused } from "../room/outbox/actions.ts";
import { MAX_REWIND_MS } from "../room/prediction/scene.ts";
import { Session } from "../room/session/session.ts";
import { settingsOf } from "../room/session/settings.ts";
import { initialFields } from "../room/state/fields.ts";
import { freeze } from "../room/state/json.ts";
import { emptyFrame, type FromHub, type FromPage, SHARED_SOURCE } from "../room/wire/messages.ts";
import { nobody } from "../rules/g.ts";
import { ActionQueue } from "./action-queue.ts";
import { Entries, type EntryNews, type EntryRequest } from "./entries.ts";
import { FlatSource } from "./flat/flat-source.ts";
import { sharedOf } from "./flat/flat-view.ts";
import { type HoldingNews, Holdings } from "./holdings.ts";
import { Progress } from "./progress.ts";
import type { ScreenlessGame } from "./screenless-game.ts";
import { TurnLink } from "./turn-link.ts";
import { Users } from "./users.ts";

/** Past this a turn begins no further step or action, so that a flood of costly ones is not taken for an endless loop. */
const TURN_MS = 50;
/** A sample may be a little ahead of the clock. */
const SPARE_HISTORY_MS = 100;
/** No member has it, and 0 is the shared state's. */
const NO_MEMBER = -1;

export type ToReferee =
  | FromHub
  | HoldingNews
  | EntryNews
  | { readonly t: "user"; readonly player: string; readonly id: string; readonly claims: string };

/** One room's rules. They run in the very session that a hosting page has, as a host who is no member. */
export class RefereedRoom {
  readonly #game: ScreenlessGame;
  readonly #link: TurnLink;
  readonly #session: Session;
  readonly #users: Users;
  readonly #room: Room;
  readonly #holdings = new Holdings();
  readonly #entries: Entries;
  readonly #actions: ActionQueue;

  constructor(game: ScreenlessGame, send: (message: FromPage) => void) {
    // Samples that outlive a collection are dear, so it keeps only what `seenBy` can reach.
    const settings = {
      ...settingsOf(game.spec, true),
      SharedSource: FlatSource,
      historyMs: MAX_REWIND_MS + SPARE_HISTORY_MS,
    };
    this.#game = game;
    this.#link = new TurnLink(send);
    this.#users = new Users(game.spec.max);
    this.#session = new Session(settings, () => this.#link);
    this.#session.receive({ t: "welcome", you: NO_MEMBER, next: 1 });
    const { undoLog } = this.#session.outbox;
    this.#entries = new Entries(undoLog);
    const progress = new Progress(this.#holdings, this.#entries, undoLog, game.boards, () => ({
      match: this.#room.match,
      callback: game.engine.callbacks.serial,
    }));
    this.#room = Object.assign(
      roomOf(this.#session, false, { name: (typed) => typed, choices() {} }, sharedOf(this.#session)),
      {
        ...progress.calls,
        me: freeze(nobody(initialFields(settings.fields))),
        user: (id) => this.#users.get(id),
        act: async () => refused("Watchers cannot act."),
        leave() {},
      } satisfies Partial<Room>,
    );
    game.enter(this.#room);
    this.#actions = new ActionQueue(this.#session, this.#room, progress, this.#entries);
  }

  /** Takes the room's time and news, and runs the steps and actions that are due. */
  beginTurn(time: number, news: Iterable<ToReferee>): void {
    const endsAt = performance.now() + TURN_MS;
    const hasTime = () => performance.now() < endsAt;
    this.#link.time = time;
    this.#game.engine.absorb(() => {
      for (const message of news) this.#receive(message);
    });
    this.#game.engine.step(hasTime);
    this.#actions.judge(hasTime);
  }

  #receive(message: ToReferee): void {
    if (message.t === "calls") this.#actions.add(message.calls);
    else if (message.t === "persons" || message.t === "holding") this.#holdings.receive(message);
    else if (message.t === "space" || message.t === "stored") this.#entries.receive(message);
    else if (message.t === "user") this.#users.add(message.player, message.id, message.claims, this.#room.players);
    else {
      // A copy begins a match, and the hub has refused the last one's actions.
      if (message.t === "frame" && message.copy) this.#actions.clear();
      this.#session.receive(message);
    }
  }

  /** Sends what the turn has written. `wantsTurn`: in the next frame, even without news. */
  endTurn(): { wantsTurn: boolean; entries: EntryRequest[] } {
    const { outbox, saves } = this.#session;
    const { shared, pawns } = outbox.sendWrite(performance.now(), false);
    // A hosting page knows what the others are shown from the hub's echo, which a referee is spared.
    if (shared || pawns) {
      const echo = emptyFrame(false);
      echo.time = this.#link.time;
      echo.pawns = pawns;
      if (shared) echo.samples.push([SHARED_SOURCE, shared]);
      this.#session.sync.applyFrame(echo);
    }
    // There may be no next turn.
    saves.flush();
    const isPlaying = this.#room.started && !this.#room.loop.ended;
    const wantsTurn = (isPlaying && this.#game.steps) || this.#actions.isDue || !outbox.isEmpty;
    return { wantsTurn, entries: this.#entries.take() };
  }

  inspect(): Pick<Room, "shared" | "secrets" | "players" | "things"> {
    const { shared, secrets, players, things } = this.#room;
    return { shared, secrets, players, things };
  }
}
