// What room.js learns from the page that loaded it. In Node there is none.

/** Where this script came from, without its file name or a game's folder. Only known while it first runs. */
export const scriptHub: string | undefined = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src
  ?.replace(/[?#].*/, "")
  .replace(/(\/games\/[^/]+)?\/[^/]*$/, "");

/** The hub's WebSocket address, if `hub` is one that can be dialled. */
export function socketUrl(hub: string | undefined): string | undefined {
  if (!hub) return undefined;
  const absolute = /^\w+:\/\//.test(hub) ? hub : new URL(hub, globalThis.location?.href).href;
  return /^(http|ws)s?:/i.test(absolute)
    ? absolute.replace(/^http/i, "ws").replace(/(\/ws)?\/*([?#].*)?$/, "/ws")
    : undefined;
}
