import { KEY_PREFIX } from "./storage-keys.ts";

export interface Store {
  get(key: string): string | null;
  /** Null removes. False when the value will not outlive the page. */
  set(key: string, value: string | null): boolean;
}

/** Remembers for as long as the client lives. */
export function memoryStore(): Store {
  const values = new Map<string, string | null>();
  return { get: (key) => values.get(key) ?? null, set: (key, value) => !!values.set(key, value) };
}

/** The browser's storage, or memory where even touching that throws. */
export function browserStore(area: "localStorage" | "sessionStorage"): Store {
  const unstored = new Map<string, string | null>();
  return {
    get(key) {
      try {
        if (!unstored.has(key)) return globalThis[area].getItem(KEY_PREFIX + key);
      } catch {}
      return unstored.get(key) ?? null;
    },
    set(key, value) {
      try {
        if (value === null) globalThis[area].removeItem(KEY_PREFIX + key);
        else globalThis[area].setItem(KEY_PREFIX + key, value);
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
export function iframePath(): string {
  let path = "";
  for (let frame: Window = globalThis.window; frame?.parent && frame.parent !== frame; frame = frame.parent) {
    const { parent } = frame;
    path += `.${Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(frame)}`;
  }
  return path;
}
