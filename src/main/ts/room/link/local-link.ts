import type { Store } from "../../common/store.ts";
import type { Spec } from "../api.ts";
import {
  type Acts,
  type Answer,
  emptyFrame,
  type Frame,
  type FromHub,
  type FromPage,
  MATCH_OVER,
  type Member,
  REMOVED_BY_ME,
  type Request,
  type Save,
  type Write,
} from "../wire/messages.ts";
import type { Link, LinkListener } from "./link.ts";
import { LocalSaves } from "./local-saves.ts";

const ME = 1;
const MY_ID = "local";
/** How long a drop-in room rests after a result. */
const NEXT_MATCH_MS = 4000;

/** A one-player room inside the page. It answers as the hub would. */
export class LocalLink implements Link {
  readonly local = true;
  readonly congested = false;
  readonly rtt = 0;
  up = true;
  readonly #listener: LinkListener;
  readonly #spec: Required<Spec>;
  readonly #saves: LocalSaves;
  readonly #zeroAt: number;
  #me: Member;
  #match = 0;
  #over = false;
  #lastAction = 0;

  constructor(listener: LinkListener, spec: Required<Spec>, name: string, store: Store, clock = 0) {
    this.#zeroAt = performance.now() - clock;
    this.#listener = listener;
    this.#spec = spec;
    this.#saves = new LocalSaves(store, spec);
    const [team, seat] = [spec.teams ? 0 : null, spec.seats ? 0 : null];
    this.#me = { n: ME, id: MY_ID, name: name || "You", color: "#3b82f6", team, seat, away: false, loop: false };
    const seats = Array.from({ length: spec.seats }, (_, index) => (index ? null : MY_ID));
    this.#tell({ t: "welcome", you: ME, next: 1 }, emptyFrame(true), {
      t: "room",
      full: true,
      private: true,
      alone: true,
      host: MY_ID,
      epoch: 1,
      leader: MY_ID,
      seats,
      players: [this.#me],
    });
    if (spec.dropIn) this.#begin(emptyFrame(true));
    Promise.resolve().then(() => listener.joined());
  }

  now(): number {
    return performance.now() - this.#zeroAt;
  }

  wake(caughtUp?: () => void): void {
    caughtUp?.();
  }

  close(): void {
    this.up = false;
  }

  send(message: FromPage): void {
    if (message.t === "write") this.#write(message);
    else if (message.t === "acts") this.#acts(message);
    else if (message.t !== "join" && message.t !== "ping" && "id" in message) {
      this.#tell({ t: "answer", id: message.id, ...this.#answer(message) });
    }
  }

  #tell(...messages: FromHub[]): void {
    for (const message of messages) Promise.resolve().then(() => this.up && this.#listener.receive(message));
  }

  #changeMe(change: Partial<Member>): Answer {
    this.#me = { ...this.#me, ...change };
    this.#tell({ t: "room", players: [this.#me] });
    return { ok: true };
  }

  #write({ match, verdicts = [], effects = [], gone = [], player, shared, over }: Write): void {
    if (match !== this.#match) return;
    if (player || shared || verdicts.length || effects.length || gone.length) {
      this.#tell({
        ...emptyFrame(false),
        verdicts: [...verdicts],
        effects: effects.map((effect) => ({ ...effect, member: ME })),
        things: gone.map((id) => ({ id, gone: REMOVED_BY_ME })),
      });
    }
    this.#over ||= !!over;
    if (over) this.#tell({ t: "room", phase: "over", result: over });
    if (over && this.#spec.dropIn) setTimeout(() => this.#begin(this.#refusingAll(true)), NEXT_MATCH_MS);
  }

  #acts({ match, first, actions }: Acts): void {
    this.#lastAction = first + actions.length - 1;
    const calls = actions.map((action, index) => ({ ...action, member: ME, number: first + index }));
    this.#tell(match === this.#match && !this.#over ? { t: "calls", calls } : this.#refusingAll(false));
  }

  #refusingAll(copy: boolean): Frame {
    return { ...emptyFrame(copy), verdicts: [{ number: this.#lastAction, outcome: MATCH_OVER }] };
  }

  #answer(request: Request): Answer {
    if (request.t === "save") return this.#save(request);
    if (request.t === "start") return this.#start(request);
    if (request.t === "peek") return { ok: true, found: this.#saves.exists };
    if (request.t === "name") return this.#changeMe({ name: request.name || this.#me.name });
    if (request.t !== "team") return { reason: "There is nobody else in a game without a hub." };
    const playing = this.#match > 0 && !this.#over;
    return playing ? { reason: "Teams change only between matches." } : this.#changeMe({ team: request.team });
  }

  #save({ match, data }: Save): Answer {
    if (match !== this.#match) return { reason: "That match is not running." };
    const reason = this.#saves.write(data);
    this.#tell({ t: "room", unsaved: reason ?? null });
    return { ok: !reason, reason };
  }

  #start(request: Request & { t: "start" }): Answer {
    const { min } = this.#spec;
    if (min > 1) return { reason: `This game needs ${min} players.` };
    if (request.match !== this.#match) return { ok: true };
    const copy = this.#refusingAll(true);
    try {
      copy.saved = this.#saves.claim(request);
    } catch {
      return { reason: "The saved game cannot be read." };
    }
    this.#begin(copy);
    return { ok: true };
  }

  #begin(copy: Frame): void {
    this.#over = false;
    const startsAt = this.now() + this.#spec.countdown * 1000;
    this.#tell(copy, {
      t: "room",
      full: true,
      match: ++this.#match,
      phase: "playing",
      startsAt,
      result: null,
      unsaved: null,
      players: [this.#me],
    });
  }
}
