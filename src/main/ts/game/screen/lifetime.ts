/** Ends when the game is taken off the page. A page has one game at a time. */
export let lifetime: AbortSignal | undefined;

/** game.js and the extras each have a copy of this module, and share the lifetime through this. */
export function useLifetime(signal: AbortSignal): void {
  lifetime = signal;
}

type PageEvents = WindowEventMap & DocumentEventMap;

/** Listens to the whole page for the game's lifetime. By default it hears of an event before any element can stop it. */
export function listen<K extends keyof PageEvents>(
  type: K,
  listener: (event: PageEvents[K]) => unknown,
  capture = true,
): void {
  addEventListener(type, listener as EventListener, { capture, signal: lifetime });
}
