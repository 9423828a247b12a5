import type { Json, Verdict } from "../api.ts";
import type { Link } from "../link/link.ts";
import type { Answer, Request } from "../wire/messages.ts";
import { refused } from "./actions.ts";

/** Questions to the hub that have an answer. Each is safe to ask again, so a resume does. */
export class Requests {
  readonly #link: Link;
  readonly #open = new Map<number, { readonly request: Request; readonly settle: (answer: Answer) => void }>();
  #lastId = 0;
  #closedBecause: string | undefined;
  #saving: Promise<unknown> | undefined;
  #nextSave: { data: Json; readonly verdict: Promise<Verdict> } | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  async ask(request: Request): Promise<Answer> {
    if (this.#closedBecause !== undefined) return refused(this.#closedBecause);
    const id = ++this.#lastId;
    this.#link.send({ ...request, id });
    return new Promise((settle) => this.#open.set(id, { request, settle }));
  }

  /** One save is on its way at a time. Of those made meanwhile only the newest is written, and answers for all. */
  save(data: Json): Promise<Verdict> {
    if (this.#saving) {
      this.#nextSave ??= { data, verdict: this.#saving.then(() => this.#saveNext()) };
      this.#nextSave.data = data;
      return this.#nextSave.verdict;
    }
    const verdict = this.ask({ t: "save", data }).then(({ ok, reason }) => {
      if (!this.#nextSave) this.#saving = undefined;
      return ok ? { ok } : refused(reason ?? "The game could not be saved.");
    });
    this.#saving = verdict;
    return verdict;
  }

  #saveNext(): Promise<Verdict> {
    const data = this.#nextSave?.data ?? null;
    this.#saving = this.#nextSave = undefined;
    return this.save(data);
  }

  /** Settles once a save that waits its turn has had it. */
  saved(): Promise<unknown> | undefined {
    return this.#nextSave?.verdict;
  }

  /** A save that waits its turn goes now, ahead of a `leave`. */
  flush(): void {
    if (this.#nextSave) this.#link.send({ t: "save", id: 0, data: this.#nextSave.data });
  }

  answer(id: number, answer: Answer): void {
    this.#open.get(id)?.settle(answer);
    this.#open.delete(id);
  }

  resend(): void {
    for (const [id, { request }] of this.#open) this.#link.send({ ...request, id });
  }

  close(reason: string): void {
    this.#closedBecause = reason;
    for (const id of this.#open.keys()) this.answer(id, refused(reason));
  }
}
