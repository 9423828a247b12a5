// The npm package's "roomhub/room".
import "../room/index.ts";

/**
 * A bundle has no script address to tell where its hub is, but a page that a hub serves lies under its /games/.
 * Any other page must name the hub. Empty, since room.js would otherwise go by the bundle's own address.
 */
export const pageHub = /^(https?:[^?#]*)\/games\/[^/?#]+\//.exec(globalThis.location?.href)?.[1] ?? "";

export const { tickcli } = globalThis;
tickcli.configure({ hub: pageHub });
