import type { Store, Untyped } from "../room/api.ts";
import { KEY_PREFIX } from "./storage-keys.ts";

export type { Store };

/** Empty where nothing readable is stored. */
export function readObject(store: Store, key: string): Untyped {
  try {
    return { ...JSON.parse(store.get(key) ?? "") };
  } catch {
    return {};
  }
}

/** Remembers for as long as the client lives. */
export function memoryStore(): Store {
  const values = new Map<string, string | null>();
  return { get: (key) => values.get(key) ?? null, set: (key, value) => !!values.set(key, value) };
}

/** The browser's storage, or memory where even touching that throws. */
export function browserStore(area: "localStorage" | "sessionStorage"): Store {
  const nameOf = (key: string) => KEY_PREFIX + key + (area === "localStorage" ? "" : iframePath());
  const unstored = new Map<string, string | null>();
  return {
    get(key) {
      try {
        if (!unstored.has(key)) return globalThis[area].getItem(nameOf(key));
      } catch {}
      return unstored.get(key) ?? null;
    },
    set(key, value) {
      try {
        if (value === null) globalThis[area].removeItem(nameOf(key));
        else globalThis[area].setItem(nameOf(key), value);
        unstored.delete(key);
        return true;
      } catch {
        unstored.set(key, value);
        return false;
      }
    },
  };
}

/** The iframes of one tab share its session storage, yet each is a player of its own. */
function iframePath(): string {
  let path = "";
  for (let frame: Window = globalThis.window; frame?.parent && frame.parent !== frame; frame = frame.parent) {
    const { parent } = frame;
    path += `.${Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(frame)}`;
  }
  return path;
}
