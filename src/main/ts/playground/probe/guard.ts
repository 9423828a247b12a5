// Makes every assignment to the room's state, and every delete, throw with its path. Proxies are too slow for real play.
import type { DeepGuard } from "../../room/state/read-only.ts";

const proxies = new WeakMap<object, object>();

const isBranch = (value: unknown): value is object => typeof value === "object" && value !== null;

const guard: DeepGuard = (path, value, refuse) => {
  if (!isBranch(value)) return value;
  const known = proxies.get(value);
  if (known) return known as typeof value;
  const pathTo = (key: string | symbol) =>
    Array.isArray(value) ? `${path}[${String(key)}]` : `${path}.${String(key)}`;
  // A proxy must show a frozen target's own values, so its target is a copy that holds the proxies below.
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
    const { get } = property;
    const read = get
      ? { get: () => guard(pathTo(key), get(), refuse) }
      : { value: guard(pathTo(key), property.value, refuse) };
    Object.defineProperty(copy, key, { ...property, ...read });
  }
  const proxy = new Proxy(Object.freeze(copy), {
    set: (_target, key) => refuse(pathTo(key)),
    deleteProperty: (target, key) => !Object.hasOwn(target, key) || refuse(pathTo(key)),
  });
  proxies.set(value, proxy).set(proxy, proxy);
  return proxy as typeof value;
};

/** The same data with plain objects in place of the proxies, wherever they are in it. */
function unguarded(value: unknown, seen = new Map<unknown, unknown>()): unknown {
  if (!isBranch(value)) return value;
  if (seen.has(value)) return seen.get(value);
  const inner = (item: unknown) => unguarded(item, seen);
  const remember = <T>(copy: T) => seen.set(value, copy).get(value) as T;
  if (value instanceof Map) {
    const map = remember(new Map());
    for (const [key, item] of value) map.set(inner(key), inner(item));
  } else if (value instanceof Set) {
    const set = remember(new Set());
    for (const item of value) set.add(inner(item));
  } else if (Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]") {
    const copy = remember((Array.isArray(value) ? [] : {}) as Record<string, unknown>);
    for (const [key, item] of Object.entries(value)) copy[key] = inner(item);
  }
  return seen.get(value) ?? value;
}

/** A browser clones no proxy, so what clones gets a second try without them. */
function letClone(owner: object | undefined, ...methods: string[]): void {
  for (const method of methods) {
    const native = owner && Reflect.get(owner, method);
    if (!native) continue;
    Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
      try {
        return native.apply(this, args);
      } catch (error) {
        if ((error as Error).name !== "DataCloneError") throw error;
        return native.apply(this, unguarded(args));
      }
    });
  }
}

/** room.js looks for the guard as it loads. */
export function guardState(): void {
  Object.defineProperty(window, "roomhubGuard", { value: guard });
  letClone(window, "structuredClone");
  for (const sender of [Worker, MessagePort, BroadcastChannel, window.ServiceWorker]) {
    letClone(sender?.prototype, "postMessage");
  }
  letClone(IDBObjectStore.prototype, "add", "put");
  letClone(IDBCursor.prototype, "update");
  letClone(History.prototype, "pushState", "replaceState");
}
