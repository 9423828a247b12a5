// Makes a frame look like a device of its own to the game inside it.
import { IFRAME_ROOM_KEY, KEY_PREFIX, SEAT_KEY } from "../../common/storage-keys.ts";
import type { ScreenHandle } from "../contract.ts";

const SEAT = KEY_PREFIX + SEAT_KEY;

/** The part of `real` whose keys start with `prefix`. */
function storageUnder(real: Storage, prefix: string): Storage {
  const keys = () => Object.keys(real).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  // room.js names a seat's token after the frame's position, which changes when another screen is removed.
  const full = (key: string) => prefix + (`${key}`.replace(/[.\d]*$/, "") === SEAT ? SEAT : key);
  const storage: Storage = {
    get length() {
      return keys().length;
    },
    key: (index) => keys()[index] ?? null,
    getItem: (key) => real.getItem(full(key)),
    setItem: (key, value) => real.setItem(full(key), value),
    removeItem: (key) => real.removeItem(full(key)),
    clear: () => keys().forEach(storage.removeItem),
  };
  const item = (key: string | symbol) => (typeof key === "string" ? storage.getItem(key) : null) ?? undefined;
  return new Proxy(storage, {
    get: (_, key) => (key in storage ? Reflect.get(storage, key) : item(key)),
    has: (_, key) => key in storage || item(key) !== undefined,
    set: (_, key, value) => Reflect.set(real, full(String(key)), value),
    deleteProperty: (_, key) => Reflect.deleteProperty(real, full(String(key))),
    ownKeys: keys,
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(real, full(String(key))),
  });
}

/** Each screen is then another person, with a name and saves of their own. */
export function separateStorage(handle: ScreenHandle): void {
  for (const area of ["localStorage", "sessionStorage"] as const) {
    Object.defineProperty(window, area, { value: storageUnder(window[area], `screen${handle.number}.`) });
  }
  // A framed game would go back to its last room, but here the playground says which room a screen is in.
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(KEY_PREFIX + IFRAME_ROOM_KEY)) sessionStorage.removeItem(key);
}

export function fakeTouchScreen(handle: ScreenHandle): void {
  const real = matchMedia.bind(window);
  window.matchMedia = (query) => {
    const list = real(query);
    const asksForTouch = /^\((any-)?pointer:\s*coarse\)$/.test(query);
    return asksForTouch ? Object.defineProperty(list, "matches", { get: () => handle.touch }) : list;
  };
}

/** A click takes the keys. A text field that opens on another screen does not. */
export function guardFocus(handle: ScreenHandle): void {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (handle.selected) focus.call(this, options);
  };
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    const { select } = prototype;
    prototype.select = function () {
      if (handle.selected) select.call(this);
    };
  }
  addEventListener("pointerdown", () => window.focus(), true);
  addEventListener("focus", () => handle.select());
}

/** Like a hidden tab, a hidden screen gets no animation frames. Returns the function to call on a change. */
export function fakeVisibility(handle: ScreenHandle): () => void {
  let { hidden } = handle;
  Object.defineProperties(document, {
    hidden: { get: () => hidden },
    visibilityState: { get: () => (hidden ? "hidden" : "visible") },
  });
  const request = requestAnimationFrame.bind(window);
  const cancel = cancelAnimationFrame.bind(window);
  const waiting = new Map<number, FrameRequestCallback>();
  window.requestAnimationFrame = (callback) => {
    const run: FrameRequestCallback = (time) => {
      if (!hidden && waiting.delete(id)) callback(time);
    };
    const id = request(run);
    waiting.set(id, run);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    waiting.delete(id);
    cancel(id);
  };
  return () => {
    if (hidden === handle.hidden) return;
    ({ hidden } = handle);
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    if (!hidden) for (const run of waiting.values()) request(run);
  };
}
