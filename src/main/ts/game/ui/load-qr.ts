import { scriptAddress } from "../invites/address.ts";
import { element } from "../screen/page.ts";

/** Set by the build: true in game.js, false in the npm package, whose user has a bundler. */
declare const PLAIN_SCRIPT: boolean;
declare const roomhubQr: typeof import("./qr.ts");

/** The QR encoder is a tenth of the SDK's size and few players ask for it, so it is loaded on demand. */
export function loadQr(): Promise<typeof roomhubQr> {
  return PLAIN_SCRIPT ? loadByTag() : import("./qr.ts");
}

/** In a plain script, import() cannot reach a hub on another origin, or a file. */
function loadByTag(): Promise<typeof roomhubQr> {
  return new Promise((resolve, onerror) => {
    const src = new URL("qr.js", scriptAddress || location.href).href;
    Object.assign(element("script", document.head), { onload: () => resolve(roomhubQr), onerror, src });
  });
}
