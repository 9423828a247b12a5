import { readObject } from "../../common/store.ts";
import type { JsonObject, Spec, Store } from "../api.ts";
import { mergeProfile } from "../state/merge.ts";
import type { Answer } from "../wire/messages.ts";
import { NO_STORAGE } from "./local-saves.ts";

/** The profile of a room inside the page, in the page's storage. No hub ever gets it. */
export class LocalProfile {
  readonly #store: Store;
  readonly #key: string;

  constructor(store: Store, { namespace }: Spec) {
    this.#store = store;
    this.#key = `profile ${namespace}`;
  }

  read(): JsonObject {
    return readObject(this.#store, this.#key);
  }

  write(patches: readonly JsonObject[]): Answer {
    const ok = this.#store.set(this.#key, JSON.stringify(patches.reduce(mergeProfile, this.read())));
    return { ok, reason: NO_STORAGE };
  }
}
