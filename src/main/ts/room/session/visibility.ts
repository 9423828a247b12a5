import type { Presence } from "../wire/messages.ts";

export const pagePresence = (): Presence => (globalThis.document?.visibilityState === "hidden" ? "hidden" : "visible");

/** Follows the page, where there is one. Returns a function that stops it. */
export function watchPage(onPresence: (presence: Presence) => void, onWake: () => void): () => void {
  if (!globalThis.document || !globalThis.addEventListener) return () => {};
  const watching = new AbortController();
  let closing = false;
  const look = () => onPresence(closing ? "closing" : pagePresence());
  const onPageEvent = ({ type, persisted }: PageTransitionEvent) => {
    closing = type === "pagehide" && !persisted;
    if (type === "pagehide" && persisted) onPresence("hidden");
    else look();
  };
  document.addEventListener("visibilitychange", look, watching);
  addEventListener("pagehide", onPageEvent, watching);
  addEventListener("pageshow", onPageEvent, watching);
  addEventListener("online", onWake, watching);
  return () => watching.abort();
}
