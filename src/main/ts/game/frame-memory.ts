import type { Spec } from "../room/api";
import { framePath } from "../room/client/page";
import { browserStore } from "../room/client/store";
import { isFramed } from "./address";

export interface FrameMemory {
  /** The room that this frame was in before the page round it was reloaded. */
  readonly code: string | undefined;
  /** An empty code forgets. */
  keep(code: string): void;
}

/**
 * A frame cannot put its room into the address bar, so the tab remembers it. `invited` is the room that the frame's
 * address names. One that it did not name last time is a new invitation, and wins.
 */
export function frameMemory({ namespace, slot }: Spec, invited = ""): FrameMemory {
  if (!isFramed()) return { code: undefined, keep() {} };
  const tab = browserStore("sessionStorage");
  const key = `frame${framePath()} ${JSON.stringify([namespace, slot])}`;
  const [last, ...invitedBefore] = tab.get(key)?.split(" ") ?? [];
  // A frame that reloads alone has its own room in its address, while the portal's still names the first.
  const invitations = [...new Set([invited, ...(invited === last ? invitedBefore : [])])];
  return {
    code: last !== invited && (!invited || invitedBefore.includes(invited)) ? last : undefined,
    keep: (code) => tab.set(key, code ? [code, ...invitations].join(" ") : null),
  };
}
