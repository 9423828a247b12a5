import { isFramed, webAddress } from "../invites/address.ts";

/** The gallery of the hub that serves this page, if one does. `source` is the hub or game.js. The playground's game is called "dev". */
export function galleryLink(source: string | null | undefined): string | undefined {
  const root = /^(https?:[^?#]*\/)games\/(?!dev\/)[^/?#]+\//.exec(location.href)?.[1];
  const address = webAddress(source || root, location.href)?.href;
  const hubRoot = address?.replace(/\/*(games\/[^/]+\/.*|game\.js.*)?$/, "/");
  return hubRoot === root && !isFramed() ? root : undefined;
}
