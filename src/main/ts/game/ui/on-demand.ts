// The scripts beside game.js, which few pages need.
import { scriptAddress } from "../invites/address.ts";
import { element } from "../screen/page.ts";

/** Set by the build: true in game.js, false in the npm package, whose user has a bundler. */
declare const PLAIN_SCRIPT: boolean;
declare const roomhubQr: typeof import("./qr.ts");
declare const roomhubExtras: typeof import("./extras.ts");

/** There once `loadExtras` has succeeded. */
export let extras: typeof roomhubExtras | undefined;

let hub: string | undefined;

/** For a site that has copies of room.js and game.js alone. */
export function loadAlsoFrom(address: string | null | undefined): void {
  hub = address?.replace(/^ws/i, "http").replace(/(\/ws)?\/*([?#].*)?$/, "/");
}

export function loadQr(): Promise<typeof roomhubQr> {
  return PLAIN_SCRIPT ? load("qr.js", () => roomhubQr) : import("./qr.ts");
}

/** The card works without them, so a failure only leaves it to the next call. */
export async function loadExtras(): Promise<void> {
  try {
    extras ??= await (PLAIN_SCRIPT ? load("roomhub-extras.js", () => roomhubExtras) : import("./extras.ts"));
  } catch {}
}

/** `read` gives the script's global, and throws if the site had something else to say at that address. */
function load<T>(name: string, read: () => T): Promise<T> {
  const besideMe = loadByTag(new URL(name, scriptAddress || location.href).href).then(read);
  return hub ? besideMe.catch(() => loadByTag(hub + name).then(read)) : besideMe;
}

/** In a plain script, import() cannot reach a hub on another origin, or a file. */
function loadByTag(src: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    Object.assign(element("script", document.head), { onload, onerror, src });
  });
}
