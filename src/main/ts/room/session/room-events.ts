// Turns the difference between two states of a room into its public events.
import type { RoomEvents } from "../api.ts";
import type { Emitter } from "../state/events.ts";
import type { Member, RoomFacts } from "../wire/messages.ts";

type Members = ReadonlyMap<number, Member>;

/** Member numbers mean nothing in another room, and a restored one may give a newcomer's number out again. */
export function missingFrom(others: Members, members: Members, isOtherRoom: boolean): Member[] {
  const ids = isOtherRoom && new Set([...others.values()].map(({ id }) => id));
  return [...members.values()].filter(({ n, id }) => (ids ? !ids.has(id) : others.get(n)?.id !== id));
}

export function emitChangedFacts(
  events: Emitter<RoomEvents>,
  before: RoomFacts,
  facts: RoomFacts,
  newMatch: boolean,
): void {
  if (facts.host !== before.host) events.emit("host", facts.host || null);
  if (newMatch && facts.match) events.emit("start", facts.match);
  if (facts.phase === "over" && (newMatch || before.phase !== "over")) events.emit("over", facts.result ?? {});
  if (facts.closesAt !== before.closesAt) events.emit("idle", { closesAt: facts.closesAt / 1000 });
}
