// The scripts beside game.js, which few pages need.
import { scriptAddress } from "../invites/address.ts";
import { element } from "../screen/page.ts";

/** Set by the build: true in game.js, false in the npm package, whose user has a bundler. */
declare const PLAIN_SCRIPT: boolean;
declare const roomhubQr: typeof import("./qr.ts");
declare const roomhubExtras: typeof import("./extras.ts");

/** There once `loadExtras` has succeeded. */
export let extras: typeof roomhubExtras | undefined;

export function loadQr(): Promise<typeof roomhubQr> {
  return PLAIN_SCRIPT ? loadByTag("qr.js").then(() => roomhubQr) : import("./qr.ts");
}

/** The card works without them, so a failure only leaves it to the next call. */
export async function loadExtras(): Promise<void> {
  try {
    extras ??= await (PLAIN_SCRIPT ? loadByTag("roomhub-extras.js").then(() => roomhubExtras) : import("./extras.ts"));
  } catch {}
}

/** In a plain script, import() cannot reach a hub on another origin, or a file. */
function loadByTag(name: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    const src = new URL(name, scriptAddress || location.href).href;
    Object.assign(element("script", document.head), { onload, onerror, src });
  });
}
