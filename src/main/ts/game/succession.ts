// How one call of `Game` passes its seat to the next, as in a hot reload or React's StrictMode.
import type { Room, Spec } from "../room/api.ts";
import type { GameOptions } from "./api.ts";
import { roomInAddress, showInAddress } from "./invites/address.ts";

/** How long a room is kept for a game that comes back. A bundler ends the old module before it fetches the new one. */
const HOLD_MS = 1000;

/** The game that was last taken off the page, until another follows it. */
let former: { readonly spec: Spec; readonly terms: string; readonly room: Promise<Room | null> } | undefined;

/** Two games can share a seat only where these are equal. */
const termsOf = (spec: Spec, { hub, key, token }: GameOptions) => JSON.stringify([spec, hub, key, !token]);

/** `joining` settles when the game's last join has. */
export function holdSeat(spec: Spec, options: GameOptions, joining: Promise<unknown>): void {
  const room = joining.then(() => {
    const held = tickcli.room;
    if (former?.room === room) tickcli.configure({ loop: false });
    setTimeout(() => former?.room === room && held?.leave(), HOLD_MS);
    return held;
  });
  former = { spec, terms: termsOf(spec, options), room };
}

/** Calls `join` with the code of the former game's room, if this one can go on there. For a page's first game, at once. */
export async function takeSeat<T>(spec: Spec, options: GameOptions, join: (code?: string) => T): Promise<T> {
  const before = former;
  former = undefined;
  const room = before && (await before.room);
  if (!room) return join();
  if (before.terms !== termsOf(spec, options)) room.leave();
  if (before.spec.namespace === spec.namespace) return join(room.code);
  if (roomInAddress() === `?room=${room.code}`) showInAddress("");
  return join();
}
