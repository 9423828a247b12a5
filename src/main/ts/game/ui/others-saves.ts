import type { Room, SavedGame } from "../../room/api.ts";
import { button } from "./controls.ts";
import type { Child } from "./dom.ts";
import { nameOf } from "./names.ts";
import type { Finding } from "./save-finder.ts";

/** The saves of those present, offered ones first, while the leader has none. */
export function othersSaves(room: Room, finding: Finding): SavedGame[] {
  const leaderHasNone = room.isLeader
    ? finding === "none"
    : (finding === "none" || finding === "found") && !room.savedGames.some(({ id }) => id === room.leaderId);
  return leaderHasNone ? [...room.savedGames].sort((a, b) => +b.offered - +a.offered) : [];
}

export function aboutOthersSaves(room: Room, saves: readonly SavedGame[], mayStart: boolean): string | false {
  const mine = saves.find(({ id }) => id === room.me.id);
  const leader = nameOf(room, room.leaderId);
  if (mine) {
    if (mayStart) return false;
    return mine.offered
      ? `You have asked ${leader} to continue your saved game.`
      : `You have a saved game, which you can continue if ${leader} agrees.`;
  }
  const [first, ...rest] = saves;
  if (!first) return false;
  const name = nameOf(room, first.id);
  if (first.offered) return `${name} asks to continue their saved game.`;
  return `${name}${rest.length ? ` and ${rest.length} more have` : " has"} a saved game, and can ask to continue it.`;
}

export function offerButton(
  room: Room,
  saves: readonly SavedGame[],
  run: (request: () => Promise<void>) => void,
): Child {
  const offer = async () => {
    if (!(await room.offerSave())) throw new Error("Your saved game is gone.");
  };
  const canOffer = saves.some(({ id, offered }) => id === room.me.id && !offered);
  return canOffer && button(".main", "Continue", () => run(offer));
}
