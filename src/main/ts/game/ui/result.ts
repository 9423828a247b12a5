import type { Room } from "../../room/api.ts";
import { h, type Tag } from "./dom.ts";

/** How the last match ended, in words. Made once, because the winner may leave afterwards. */
export function resultBanner(room: Room): Tag {
  const { cup, players } = room;
  const { winner, team, text } = room.result ?? {};
  const name = players.find(({ id }) => id === winner)?.name ?? (team === undefined ? "" : `Team ${team + 1}`);
  const [headline = cup ? "No winner" : "Game over", detail] = [
    cup?.champion ? `${cup.names[cup.champion]} wins the cup!` : name && !text?.includes(name) && `${name} wins!`,
    text,
  ].filter(Boolean);
  return h(".result", { role: "alert" }, h("b", {}, headline), detail);
}
