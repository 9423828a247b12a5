// The messages of docs/protocol.md as plain objects. Every time in them is in milliseconds on the room's clock.
import type {
  BoardOptions,
  BoardRow,
  Cup,
  Identity,
  Json,
  JsonObject,
  Phase,
  Result,
  RoomGame,
  RoomRow,
  SavedGame,
  Selection,
  StartOptions,
} from "../api.ts";
import type { Mask } from "../state/mask.ts";
import type { DeltaEncoder } from "./delta-encoder.ts";

export const ACCEPTED = 0;
export const REFUSED = 1;
export const MATCH_OVER = 2;
export const NO_RULES = 4;
export const PROMISED = 5;
export const NOT_STORED = 6;
/** Added to an outcome that overtakes one which waits for the database. It comes again in its turn. */
export const EARLY = 128;

export const OUT_OF_INTEREST = 0;
export const REMOVED_BY_ME = 2;

export interface Member extends Identity {
  readonly n: number;
  readonly loop: boolean;
  readonly numbered?: boolean;
  readonly signedIn?: boolean;
  readonly choices?: Selection;
}

export interface RoomFacts {
  readonly code: string;
  readonly private: boolean;
  readonly alone: boolean;
  readonly host: string;
  readonly epoch: number;
  readonly refereed: boolean;
  readonly leader?: string;
  readonly deputy: string | null;
  readonly savedGames: readonly SavedGame[];
  readonly unsaved: string | null;
  readonly match: number;
  readonly phase: Phase;
  readonly startsAt: number;
  readonly result: Result | null;
  readonly seats: readonly (string | null)[];
  readonly cup: Cup | null;
  readonly closesAt: number;
  readonly settings: Selection;
  readonly quick?: boolean;
  readonly nextAt?: number;
}

export interface RoomUpdate extends Partial<RoomFacts> {
  readonly t: "room";
  readonly full?: boolean;
  readonly players?: readonly Member[];
  readonly left?: readonly number[];
}

export interface Welcome {
  readonly t: "welcome";
  readonly you: number;
  readonly token?: string;
  readonly owner?: number;
  readonly next: number;
  readonly applied?: Readonly<Record<number, number>>;
  readonly made?: boolean;
  readonly signedIn?: boolean;
  /** The room takes actions with the time that their sender saw. */
  readonly aim?: boolean;
  /** The room takes `SPLICE` in deltas. */
  readonly splices?: boolean;
}

/** The reply to a request with an `id`. */
export interface Answer {
  readonly ok?: boolean;
  readonly reason?: string;
  readonly found?: boolean;
  /** The write failed for now, and is worth sending again. */
  readonly again?: boolean;
  readonly rooms?: readonly RoomRow[];
  readonly error?: string;
  readonly data?: JsonObject;
  readonly rows?: readonly BoardRow[];
  readonly me?: BoardRow | null;
}

/** The page's own profile, or a merge patch to it. */
export interface ProfileNews {
  readonly t: "profile";
  readonly data?: JsonObject;
  readonly patch?: JsonObject;
}

export interface Sample {
  readonly time: number;
  readonly ready: boolean;
  readonly rest: boolean;
  readonly snap?: Mask;
  /** Only a pose has it. */
  readonly near?: boolean;
  readonly tree: JsonObject;
}

/** A new tree, with what the hub has so far; without `before` it replaces whatever that is. */
export interface Change {
  readonly tree: JsonObject;
  readonly before: JsonObject | undefined;
  readonly encoder: DeltaEncoder;
  /** Finds the delta without the trees, where those are made only when asked for. */
  readonly compare?: Parameters<DeltaEncoder["write"]>[1];
}

/** An action or an effect. */
export interface Named {
  readonly name: string;
  readonly data: Json;
}

/** `bot` is the member number of the bot whose it is, where the host sends it for one. */
export type ForBot<T> = T & { readonly bot?: number };

export interface Call extends Named {
  readonly member: number;
  readonly number: number;
}

/** A page's input for one step. */
export interface Input {
  /** The step's, counted on the room's clock. */
  readonly number: number;
  /** How far behind that step the page drew the others. */
  readonly lag: number;
  /** In the order of their names. */
  readonly values: readonly Json[];
}

export interface WireVerdict {
  readonly number: number;
  readonly outcome: number;
}

export interface ThingState {
  readonly id: string;
  readonly time: number;
  readonly fields: JsonObject;
}

export interface Write {
  readonly t: "write";
  readonly match: number;
  readonly epoch: number;
  player?: Sample & Change;
  shared?: Sample & Change;
  pawns?: Sample & Change;
  inputs?: readonly Input[];
  secrets?: Change;
  notes?: Change;
  verdicts?: readonly (WireVerdict & { readonly member: number })[];
  bots?: readonly ForBot<Sample & Change>[];
  effects?: readonly ForBot<Named>[];
  things?: readonly ForBot<ThingState>[];
  gone?: readonly string[];
  over?: Result;
  active?: boolean;
  beat?: boolean;
}

export interface Frame {
  readonly t: "frame";
  /** Replaces all that earlier frames said, together with the full `room` that follows. */
  readonly copy: boolean;
  time?: number;
  /** Member 0 is the shared state. */
  readonly samples: [member: number, sample: Sample][];
  pawns?: Sample;
  /** The members who have left my view. */
  readonly far: number[];
  /** In a world for over 256: the fields that have changed, of the players whose turn it is. */
  readonly digest: [member: number, fields: JsonObject][];
  secrets?: JsonObject;
  notes?: JsonObject;
  saved?: { readonly version: string; readonly data: Json };
  readonly verdicts: WireVerdict[];
  readonly effects: (Named & { readonly member: number })[];
  readonly things: ((ThingState & { readonly owner: number }) | { readonly id: string; readonly gone: number })[];
}

export const SHARED_SOURCE = 0;

export const emptyFrame = (copy: boolean): Frame => ({
  t: "frame",
  copy,
  samples: [],
  far: [],
  digest: [],
  verdicts: [],
  effects: [],
  things: [],
});

export type JsonFromHub =
  | Welcome
  | RoomUpdate
  | ProfileNews
  | ({ readonly t: "answer" | "rooms"; readonly id: number } & Answer)
  | { readonly t: "rate"; readonly div: number; readonly every: number }
  | { readonly t: "mismatch"; readonly game: RoomGame }
  | { readonly t: "hi" };

export type FromHub =
  | JsonFromHub
  | Frame
  | { readonly t: "calls"; readonly calls: readonly Call[] }
  | { readonly t: "inputs"; readonly inputs: readonly (Input & { readonly member: number })[] }
  | { readonly t: "pong"; readonly id: number; readonly now: number };

export type LobbyChange =
  | { readonly t: "name"; readonly name: string }
  | { readonly t: "team"; readonly team: number }
  | { readonly t: "settings"; readonly values: Selection }
  | { readonly t: "choose"; readonly values: Selection }
  | { readonly t: "private"; readonly on: boolean }
  | { readonly t: "kick"; readonly player: string };

/** It counts only in the match and the host epoch that it was made in. */
export interface Save {
  readonly t: "save";
  readonly match: number;
  readonly epoch: number;
  readonly data: Json;
}

export type Request =
  | ({ readonly t: "start"; readonly match: number } & StartOptions)
  | { readonly t: "peek"; readonly offer: boolean }
  | Save
  | LobbyChange
  | { readonly t: "patch"; readonly patches: readonly JsonObject[] }
  | Query;

/** What a socket may ask without a room. */
export type Query =
  | { readonly t: "rooms"; readonly spec: object }
  | ({
      readonly t: "profile" | "board";
      readonly spec: object;
      readonly person: string;
      readonly auth?: string;
      readonly name?: string;
    } & Omit<BoardOptions, "spec" | "token">);

export interface Acts {
  readonly t: "acts";
  readonly match: number;
  readonly answered: number;
  readonly first: number;
  /** The time at which the page drew the others, or 0. */
  readonly seenAt?: number;
  readonly actions: readonly Named[];
}

export type Presence = "visible" | "hidden" | "closing";

/** What a page says in every `join`. */
export interface JoinRequest {
  readonly spec: { readonly player: object };
  readonly person: string;
  readonly name: string;
  readonly loop: boolean;
  readonly alone: boolean;
  readonly private?: boolean;
  readonly create?: boolean;
  readonly clock?: number;
  readonly title?: string;
  readonly link?: string;
  readonly code?: string;
  readonly key?: string;
  readonly quick?: Selection;
  /** The room that a quick match is not to lead back to. */
  readonly leaving?: string;
  readonly choices?: Selection;
  readonly lang?: string;
  readonly token?: string;
  /** The id that the player had in an earlier room. */
  readonly id?: string;
}

/** The request, with what is known only at each dial. */
export interface Join extends JoinRequest {
  readonly t: "join";
  readonly protocol: 1;
  readonly splices: true;
  readonly profile: true;
  readonly page: string;
  readonly dial: number;
  readonly auth: string | undefined;
  readonly presence: Presence;
  readonly div: number;
  readonly resume?: true;
  readonly owner?: number;
}

export type FromPage =
  | Write
  | Acts
  | (Request & { readonly id: number })
  | Join
  | { readonly t: "ping"; readonly id: number; readonly rtt: number }
  | { readonly t: "presence"; readonly state: Presence }
  | { readonly t: "rate"; readonly div: number }
  | { readonly t: "leave" };
