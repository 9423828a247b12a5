import type { Verdict } from "../api.ts";
import type { Link } from "../link/link.ts";
import type { Answer, LobbyChange, Request } from "../wire/messages.ts";
import { refused } from "./actions.ts";

/** How long after an answer with `again` to ask again. */
export const RETRY_MS = 2000;

interface Open {
  readonly request: Request;
  readonly settle: (answer: Answer | Promise<Answer>) => void;
}

export const verdictIn = ({ ok, reason }: Answer): Verdict => (ok ? { ok } : refused(reason ?? "The hub refused."));

const subjectOf = (request: Request): string =>
  `${request.t} ${request.t === "kick" ? request.player : "values" in request && Object.keys(request.values)}`;

/** Questions to the hub that have an answer. Each is safe to ask again, so a resume does. */
export class Requests {
  readonly #link: Link;
  readonly #open = new Map<number, Open>();
  #lastId = 0;
  #closedBecause: string | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  async ask(request: Request): Promise<Answer> {
    if (this.#closedBecause !== undefined) return refused(this.#closedBecause);
    const id = ++this.#lastId;
    this.#link.send({ ...request, id });
    return new Promise((settle) => this.#open.set(id, { request, settle }));
  }

  /** Takes the place of an unanswered change of the same thing, and answers for it. */
  change(change: LobbyChange): Promise<Verdict> {
    const earlier = [...this.#open].find(([, { request }]) => subjectOf(request) === subjectOf(change));
    const answer = this.ask(change);
    if (earlier) this.answer(earlier[0], answer);
    return answer.then(verdictIn);
  }

  answer(id: number, answer: Answer | Promise<Answer>): void {
    this.#open.get(id)?.settle(answer);
    this.#open.delete(id);
  }

  resend(): void {
    for (const [id, { request }] of this.#open) {
      // `OwnProfile` sends its own again, once it knows that this node takes them.
      if (request.t === "patch") this.#open.delete(id);
      else this.#link.send({ ...request, id });
    }
  }

  close(reason: string): void {
    this.#closedBecause = reason;
    for (const id of this.#open.keys()) this.answer(id, refused(reason));
  }
}
