import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import { h, type Tag } from "./dom.ts";

/** Gives the banner that says how the last match ended. It keeps the winner's name, who may leave afterwards. */
export function resultBanner({ cup, players, result }: Room): () => Tag {
  const { winner, team, text } = result ?? {};
  return () => {
    const name =
      players.find(({ id }) => id === winner)?.name ?? (team === undefined ? "" : t("team", { n: team + 1 }));
    const [headline = (cup && t("noWinner")) || t("gameOver"), detail] = [
      (cup?.champion && t("winsCup", { name: cup.names[cup.champion] })) ||
        (name && !text?.includes(name) && t("wins", { name })),
      text,
    ].filter(Boolean);
    return h(".result", { role: "alert" }, h("b", {}, headline), detail);
  };
}
