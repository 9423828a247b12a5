// How one call of `Game` passes its seat to the next, as in a hot reload or React's StrictMode.
import type { Room, Spec } from "../room/api.ts";
import type { GameOptions } from "./api.ts";
import { roomInAddress, showInAddress } from "./invites/address.ts";
import { joining } from "./joining.ts";

/** How long a room is kept for a game that comes back. A bundler ends the old module before it fetches the new one. */
const HOLD_MS = 1000;

/** The game that was last taken off the page, until another follows it. Its room is known once its join is over. */
let former: { readonly terms: string; room?: Room | null } | undefined;

/** Two games can share a seat only where these are equal. */
const termsOf = (spec: Spec, { hub, key, token }: GameOptions) => JSON.stringify([spec, hub, key, !token]);

export async function holdSeat(spec: Spec, options: GameOptions): Promise<void> {
  const held: typeof former = { terms: termsOf(spec, options) };
  former = held;
  if (joining) await joining;
  held.room = tickcli.room;
  setTimeout(() => former === held && held.room?.leave(), HOLD_MS);
  // A `Game` that follows at once has set that already.
  await undefined;
  if (former === held) tickcli.configure({ loop: false });
}

/** Calls `join` with the former game's room, if it is of this namespace. It waits only for a join that is under way. */
export async function takeSeat<T>(spec: Spec, options: GameOptions, join: (room?: Room) => T): Promise<T> {
  const before = former;
  former = undefined;
  if (joining) await joining;
  const room = before?.room;
  if (!room) return join();
  if (before.terms !== termsOf(spec, options)) room.leave();
  if (room.spec.namespace === spec.namespace) return join(room);
  if (roomInAddress() === `?room=${room.code}`) showInAddress("");
  return join();
}
