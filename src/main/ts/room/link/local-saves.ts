import type { Store } from "../../common/store.ts";
import type { Json, Spec, StartOptions } from "../api.ts";
import type { Frame } from "../wire/messages.ts";

export const NO_STORAGE = "This browser's storage is blocked or full.";

/** The save of a room inside the page, in the page's storage. */
export class LocalSaves {
  readonly #store: Store;
  readonly #key: string;
  readonly #version: string;
  /** Why this match may not save. */
  #refusal: string | undefined;

  constructor(store: Store, { namespace, slot, version }: Required<Spec>) {
    this.#store = store;
    this.#key = `save.${JSON.stringify([namespace, slot])}`;
    this.#version = version;
  }

  get exists(): boolean {
    return !!this.#store.get(this.#key);
  }

  /** A match starts. Returns what it continues from, and throws if that cannot be read. */
  claim({ resume, save, keepSave }: StartOptions): Frame["saved"] {
    const text = this.#store.get(this.#key);
    const saved = resume && text ? JSON.parse(text) : undefined;
    if (resume) this.#refusal = undefined;
    else if (!save) this.#refusal = "No match that saves has been started.";
    else this.#refusal = keepSave && text ? "There is an earlier save, which this match leaves as it is." : undefined;
    return saved;
  }

  /** Returns why it was not written, if it was not. */
  write(data: Json): string | undefined {
    const text = data === null ? null : JSON.stringify({ version: this.#version, data });
    return this.#refusal ?? (this.#store.set(this.#key, text) ? undefined : NO_STORAGE);
  }
}
