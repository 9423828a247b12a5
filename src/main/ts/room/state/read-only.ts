// Outside strict mode an assignment to a frozen object is dropped without a word. These objects throw instead.
import { freeze, isIndex } from "./json.ts";

/** Under `dev`, what guards a value all the way down. `refuse` takes the path of what was to be changed. */
export type DeepGuard = <T>(name: string, value: T, refuse: (path: string) => never) => T;

const deepGuard = (globalThis as { roomhubGuard?: DeepGuard }).roomhubGuard;

const BEHIND = Symbol();
/** Keys come and go, so their accessors are not kept for ever. */
const SPARE_ACCESSORS = 4096;
/** More array indexes than this stay plain values: an accessor costs most on such keys. */
const MAX_INDEXES = 256;
const WRITERS: Readonly<Record<string, string>> = { player: "me.set() on that player's page", thing: "change()" };

type State = Readonly<Record<string, unknown>>;
interface Guarded {
  readonly [BEHIND]: { readonly name: string; readonly state: State };
}

/** Shared by all objects, which lets the engine give them one shape. */
const accessors = new Map<string, PropertyDescriptor>();
let widest = 0;
const watchfulPrototypes = new Map<unknown, object>();

export function refuseChange(path: string): never {
  const [name = ""] = path.replace(/^me\.secret\b/, "secrets").split(/[.[]/);
  throw new TypeError(`${path} cannot be assigned or deleted; use ${WRITERS[name] ?? `${name}.set()`}.`);
}

/** For a property of a room. */
export function refuseAssignment(name: string): never {
  if (["shared", "secrets", "notes"].includes(name)) refuseChange(name);
  throw new TypeError(`room.${name} cannot be assigned.`);
}

function accessorOf(key: string): PropertyDescriptor {
  let accessor = accessors.get(key);
  if (!accessor) {
    accessor = {
      enumerable: true,
      get(this: Guarded) {
        return this[BEHIND].state[key];
      },
      set(this: Guarded) {
        refuseChange(`${this[BEHIND].name}.${key}`);
      },
    };
    accessors.set(key, accessor);
  }
  return accessor;
}

/** For Node's console, which would show the accessors and not their values. */
const INSPECT = Symbol.for("nodejs.util.inspect.custom");
const inspection = {
  value(this: object) {
    return { ...this };
  },
};

/**
 * Readies an object for its accessors. Only a prototype can see a key that its object lacks, so a `watchful` one gets
 * a prototype of its own. Strict comparisons notice that, which is why it is a choice.
 */
export function prepared(name: string, object: object, watchful: boolean): object {
  if (watchful && !deepGuard) {
    if (!watchfulPrototypes.has(name)) {
      // A library's deep copy has the same prototype, and is the game's own to change.
      const set: ProxyHandler<object>["set"] = (target, key, value, receiver) =>
        Reflect.set(target, key, value, receiver) || refuseChange(`${name}.${String(key)}`);
      watchfulPrototypes.set(name, new Proxy({}, { set }));
    }
    Object.setPrototypeOf(object, watchfulPrototypes.get(name) as object);
  }
  return Object.defineProperty(object, INSPECT, inspection);
}

export const isWatchful = (prototype: object): boolean => [...watchfulPrototypes.values()].includes(prototype);

/** Frozen, and under `dev` guarded all the way down. */
export const frozen = <T extends object>(name: string, value: T): T =>
  deepGuard?.(name, freeze(value), refuseChange) ?? freeze(value);

function withAccessors(name: string, state: object, watchful: boolean): object {
  const keys = Object.keys(state);
  const isTable = isIndex(keys[MAX_INDEXES] ?? "");
  const copy = Object.defineProperty(prepared(name, isTable ? { ...state } : {}, watchful), BEHIND, {
    value: { name, state },
  });
  widest = Math.max(widest, keys.length);
  if (accessors.size > widest + SPARE_ACCESSORS) accessors.clear();
  for (const key of keys) if (!isTable || !isIndex(key)) Object.defineProperty(copy, key, accessorOf(key));
  return copy;
}

/** A frozen copy of `given` whose keys throw when they are assigned. Its `set` is not enumerable. */
export function readOnly<T extends object>(name: string, given: T, set?: unknown, watchful = false): T {
  const state = (given as Partial<Guarded>)[BEHIND]?.state ?? given;
  const copy = deepGuard ? { ...state } : withAccessors(name, state, watchful);
  return frozen(name, set ? Object.defineProperty(copy, "set", { value: set }) : copy) as T;
}
