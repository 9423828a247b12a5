import type { Store } from "../../common/store.ts";
import type { Selection, Spec } from "../api.ts";
import { selectionOf } from "../state/selectables.ts";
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
import { LocalProfile } from "./local-profile.ts";
import { LocalSaves } from "./local-saves.ts";

const ME = 1;
const MY_ID = "local";
/** How long a drop-in room rests after a result. */
const NEXT_MATCH_MS = 4000;

/** A room for one person inside the page. It answers as the hub would. */
export class LocalLink implements Link {
  readonly local = true;
  readonly congested = false;
  readonly rtt = 0;
  up = true;
  readonly #listener: LinkListener;
  readonly #spec: Required<Spec>;
  readonly #saves: LocalSaves;
  readonly #profile: LocalProfile;
  readonly #zeroAt: number;
  /** Me, and then the bots. */
  #members: Member[];
  #settings: Selection;
  #match = 0;
  #over = false;
  #lastAction = 0;

  constructor(listener: LinkListener, spec: Required<Spec>, name: string, choices: Selection, store: Store, clock = 0) {
    this.#zeroAt = performance.now() - clock;
    this.#listener = listener;
    this.#spec = spec;
    this.#saves = new LocalSaves(store, spec);
    this.#profile = new LocalProfile(store, spec);
    this.#settings = selectionOf(spec.settings);
    // A cup needs the hub to draw it.
    const length = Math.min(spec.cup ? 1 : spec.bots || 1, spec.seats || Infinity);
    this.#members = Array.from({ length }, (_, index) => ({
      n: ME + index,
      id: index ? `bot${index}` : MY_ID,
      name: index ? `🤖 ${index}` : name || "You",
      color: index ? `hsl(${217 + 137.5 * index} 75% 60%)` : "#3b82f6",
      team: spec.teams ? index % spec.teams : null,
      seat: spec.seats ? index : null,
      away: false,
      loop: false,
      choices: selectionOf(spec.choices, index ? {} : choices),
    }));
    const seats = Array.from({ length: spec.seats }, (_, index) => this.#members[index]?.id ?? null);
    this.#tell({ t: "profile", data: this.#profile.read() }, { t: "welcome", you: ME, next: 1 }, emptyFrame(true), {
      t: "room",
      full: true,
      private: true,
      alone: true,
      host: MY_ID,
      epoch: 1,
      leader: MY_ID,
      seats,
      players: this.#members,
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

  /** The bots' teams follow on from mine, which keeps them even. */
  #changeMe(change: Partial<Member>): Answer {
    const { team } = change;
    this.#members = this.#members.map((member, index) => ({
      ...member,
      ...(index ? Number.isInteger(team) && { team: (Number(team) + index) % this.#spec.teams } : change),
    }));
    this.#tell({ t: "room", players: this.#members });
    return { ok: true };
  }

  #write({ match, verdicts = [], effects = [], gone = [], player, shared, over }: Write): void {
    if (match !== this.#match) return;
    if (player || shared || verdicts.length || effects.length || gone.length) {
      this.#tell({
        ...emptyFrame(false),
        verdicts: [...verdicts],
        effects: effects.map((effect) => ({ ...effect, member: effect.bot ?? ME })),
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
    this.#tell(match === (this.#over ? 0 : this.#match) ? { t: "calls", calls } : this.#refusingAll(false));
  }

  #refusingAll(copy: boolean): Frame {
    return { ...emptyFrame(copy), verdicts: [{ number: this.#lastAction, outcome: MATCH_OVER }] };
  }

  #answer(request: Request): Answer {
    if (request.t === "save") return this.#save(request);
    if (request.t === "patch") return this.#profile.write(request.patches);
    if (request.t === "start") return this.#start(request);
    if (request.t === "peek") return { ok: true, found: this.#saves.exists };
    const me = this.#members[0] as Member;
    if (request.t === "name") return this.#changeMe({ name: request.name || me.name });
    if (request.t === "choose") return this.#changeMe({ choices: { ...me.choices, ...request.values } });
    if (request.t !== "team" && request.t !== "settings")
      return { reason: "There is nobody else in a game without a hub." };
    if (this.#match && !this.#over)
      return { reason: `${request.t === "team" ? "Teams" : "Settings"} change only between matches.` };
    if (request.t === "team") return this.#changeMe({ team: request.team });
    this.#settings = { ...this.#settings, ...request.values };
    this.#tell({ t: "room", settings: this.#settings });
    return { ok: true };
  }

  #save({ match, data }: Save): Answer {
    if (match !== this.#match) return { reason: "That match is not running." };
    const reason = this.#saves.write(data);
    this.#tell({ t: "room", unsaved: reason ?? null });
    return { ok: !reason, reason };
  }

  #start(request: Request & { t: "start" }): Answer {
    const { min } = this.#spec;
    if (min > this.#members.length) return { reason: `This game needs ${min} players.` };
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
      players: this.#members,
    });
  }
}
