import { IFRAME_ROOM_KEY } from "../../common/storage-keys.ts";
import type { Spec } from "../../room/api.ts";
import { isFramed } from "./address.ts";

export interface IframeMemory {
  /** The room that this frame was in before the page round it was reloaded. */
  readonly code: string | undefined;
  /** An empty code forgets. */
  remember(code: string): void;
}

/**
 * A frame cannot put its room into the address bar, so the tab remembers it. `invited` is the room that the frame's
 * address names. One that it did not name last time is a new invitation, and wins.
 */
export function iframeMemory({ namespace, slot }: Spec, invited = ""): IframeMemory {
  if (!isFramed()) return { code: undefined, remember() {} };
  const tab = tickcli.storage.frame;
  const key = IFRAME_ROOM_KEY + JSON.stringify([namespace, slot]);
  const [last, ...invitedBefore] = tab.get(key)?.split(" ") ?? [];
  // A frame that reloads alone has its own room in its address, while the portal's still names the first.
  const invitations = [...new Set([invited, ...(invited === last ? invitedBefore : [])])];
  return {
    code: last !== invited && (!invited || invitedBefore.includes(invited)) ? last : undefined,
    remember: (code) => tab.set(key, code ? [code, ...invitations].join(" ") : null),
  };
}
