/** The room's parameter, also as mail and chat programs leave it. */
const ROOM = /^(amp;)*room(=|%3D|$)/i;
/** A parameter such as `cup` or `hard=1`, which picks a way to play and can hold no secret. */
const SWITCH = /^[a-z][a-z_-]{0,15}(=([01]|true|false|on|off)?)?$/i;

const parameters = ({ search }: URL | Location) => search.slice(1).split("&").filter(Boolean);

export const isFramed = () => parent !== window;

export const withoutSecret = (address: string): string => address.replace(/#me=.*/, "");

/**
 * `address` with `?room=code`, or without it for an empty code. The rest stays as it was written, less a guest's secret.
 * The code comes last, since it is read whatever a sentence adds to it, and a game's own parameters are not.
 */
export function withRoom(address: string | URL, code: string): string {
  const url = new URL(address);
  const others = parameters(url).filter((part) => !ROOM.test(part));
  url.search = (code ? [...others, `room=${code}`] : others).join("&");
  return withoutSecret(url.href);
}

/** The part of the address that names a room, for `parseCode` to read. */
export function roomInAddress(): string | undefined {
  const value = parameters(location)
    .find((part) => ROOM.test(part))
    ?.replace(ROOM, "");
  return value ? `?room=${value}` : undefined;
}

export function replaceAddress(address: string): void {
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // A sandboxed frame may not change its address. The card still shows the invite link.
  }
}

export const showInAddress = (code: string): void => replaceAddress(withRoom(location.href, code));

/** Tells the portal that invite links lead to, and no other page that frames this one, which room this is. */
export function showInPortal(inviteUrl: string | null | undefined, code: string): void {
  const portal = inviteUrl && isFramed() && webAddress(inviteUrl, document.baseURI);
  if (portal) parent.postMessage({ roomhubRoom: code }, portal.origin);
}

/** Null for anything but a page on the web. */
export function webAddress(address = "", base?: string): URL | null {
  try {
    const url = new URL(address, base);
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

/** Where this game is played, as anyone who has a room's code may know it. */
export function publicLink(inviteUrl: string | null | undefined): string | undefined {
  const url = webAddress(inviteUrl ?? location.href, document.baseURI);
  if (!url) return undefined;
  const switches = parameters(url).filter((part) => SWITCH.test(part));
  return withRoom(inviteUrl ? url : `${url.origin}${url.pathname.replace(/;[^/]*/g, "")}?${switches.join("&")}`, "");
}
