import type { Room } from "../../room/api.ts";
import { h, type Tag } from "./dom.ts";

/** Of the first teams. A game may call them that. */
const COLORS = ["red", "blue", "green", "yellow"];

/** How the last match ended, in words. Made once, because the winner may leave afterwards. */
export function resultBanner(room: Room): Tag {
  const { cup, players } = room;
  const { winner, team, text } = room.result ?? {};
  const name = players.find(({ id }) => id === winner)?.name ?? (team === undefined ? "" : `Team ${team + 1}`);
  const isSaid =
    text?.includes(name) ||
    text
      ?.toLowerCase()
      .split(/\W/)
      .includes(COLORS[team ?? -1] as string);
  const [headline = cup ? "No winner" : "Game over", detail] = [
    cup?.champion ? `${cup.names[cup.champion]} wins the cup!` : name && !isSaid && `${name} wins!`,
    text,
  ].filter(Boolean);
  return h(".result", { role: "alert" }, h("b", {}, headline), detail);
}
