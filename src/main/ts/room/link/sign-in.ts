import type { TokenSource } from "../api.ts";
import { joinError } from "./link.ts";

const FIRST_MS = 10_000;
/** A seat is waiting, and the last token will do for it. */
const AGAIN_MS = 1000;

/** A promise that fails before a join has asked for it is that join's to report. */
export function holdRejection(source: unknown): void {
  Promise.resolve(source).catch(() => {});
}

/** Whom a token is for. Only the hub can tell whether that is true. */
function subjectOf(token: string | undefined): unknown {
  try {
    return JSON.parse(atob(`${token?.split(".")[1]}`.replace(/-/g, "+").replace(/_/g, "/"))).sub;
  } catch {
    return token;
  }
}

/** Where the tokens for one stay in a room come from. */
export class SignIn {
  readonly #source: TokenSource;
  /** The latest answer, even one that came too late for whoever asked. Undefined for a guest. */
  token: string | undefined;
  answered = false;
  /** `token` was asked for by the join that is under way. */
  fresh = false;

  constructor(source: TokenSource) {
    this.#source = source;
  }

  /** There is no token, and there never will be. */
  get isGuest(): boolean {
    return (this.#source ?? null) === null;
  }

  isSameUser(other: SignIn): boolean {
    return subjectOf(this.token) === subjectOf(other.token);
  }

  /** Rejects as `denied` when the source fails or hangs. */
  async askFirst(): Promise<void> {
    await this.#ask(FIRST_MS);
    this.fresh = true;
  }

  /** Resolves whether the source answered in time. */
  askAgain(): Promise<boolean> {
    return this.#ask(AGAIN_MS).then(
      () => true,
      () => false,
    );
  }

  async #ask(ms: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tooLate = new Promise((_resolve, reject) => {
      timer = setTimeout(() => reject(`no token came within ${ms / 1000} s.`), ms);
    });
    try {
      await Promise.race([this.#read(), tooLate]);
    } catch (cause) {
      const why = (cause as Error | undefined)?.message ?? cause;
      throw Object.assign(joinError("denied", `Your sign-in token could not be had: ${why}`), { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  async #read(): Promise<void> {
    const source = this.#source;
    const answer: unknown = await (typeof source === "function" ? source() : source);
    if (answer === undefined && !this.isGuest) throw new TypeError("it is undefined. For a guest, give null.");
    const token = answer ?? undefined;
    if (token === "") throw new TypeError("it is empty. For a guest, give null.");
    if (token !== undefined && typeof token !== "string") throw new TypeError(`it must be text, not ${typeof token}.`);
    this.token = token;
    this.answered = true;
  }
}
