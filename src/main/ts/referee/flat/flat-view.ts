// `g.shared` for a flat state: as any other, but its changing objects are made only when the game reads one.
import type { Json, Room, Tickcli, Writable } from "../../room/api.ts";
import type { Session } from "../../room/session/session.ts";
import { type Draft, freeze } from "../../room/state/json.ts";
import { STATE_BYTES } from "../../room/state/limits.ts";
import { prepared, readOnly as readOnlyTree, refuseChange } from "../../room/state/read-only.ts";
import { FlatSource } from "./flat-source.ts";
import type { Version } from "./version.ts";

const VERSION = Symbol();
interface FlatView {
  readonly [VERSION]?: Version;
}

/** Views that share their accessors share their shape, which makes them quick. Keys come and go, so few are kept. */
const accessors = new Map<string, PropertyDescriptor>();
const KEPT_ACCESSORS = 4096;

function accessorOf(key: string): PropertyDescriptor {
  let accessor = accessors.get(key);
  if (!accessor) {
    accessor = {
      enumerable: true,
      get(this: FlatView) {
        return this[VERSION]?.tree[key];
      },
      set: () => refuseChange(`shared.${key}`),
    };
    if (accessors.size >= KEPT_ACCESSORS) accessors.clear();
    accessors.set(key, accessor);
  }
  return accessor;
}

function viewOf(version: Version, set: unknown, watchful = false): Writable {
  const { layout, numbers } = version;
  const { entries, origin } = layout.root;
  const view = prepared("shared", {}, watchful) as Draft;
  let next = 0;
  for (const key in origin) {
    const entry = entries[next]?.key === key ? entries[next++] : undefined;
    if (entry?.branch) Object.defineProperty(view, key, accessorOf(key));
    else view[key] = (entry ? numbers[entry.index] : origin[key]) as Json;
  }
  Object.defineProperty(view, VERSION, { value: version });
  return freeze(Object.defineProperty(view, "set", { value: set })) as Writable;
}

export const readOnly: Tickcli["readOnly"] = (name, state, set, watchful) => {
  const version = (state as FlatView)[VERSION];
  return version ? (viewOf(version, set, watchful) as never) : readOnlyTree(name, state, set, watchful);
};

/** What reads `room.shared` in a session whose shared state is a `FlatSource`. */
export function sharedOf({ host, world, outbox, views }: Session): () => Room["shared"] {
  const set: Writable["set"] = (patch, options) => {
    const { term } = host;
    const isPlain = !options && world.stepTime === undefined && term?.shared instanceof FlatSource;
    const spareBytes = STATE_BYTES - (term?.stateSize.bound ?? 0);
    if (isPlain && term.shared.merge(patch, outbox.writeTime, performance.now(), spareBytes)) return;
    views.writable("shared").set(patch, options);
  };
  let last: (Writable & FlatView) | undefined;
  return () => {
    const source = host.term?.shared;
    const version = source instanceof FlatSource && !world.replayed && source.version;
    if (!version) return views.writable("shared");
    if (last?.[VERSION] !== version) last = viewOf(version, set);
    return last as Writable;
  };
}
