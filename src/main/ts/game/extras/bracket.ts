import type { Cup, CupMatch, Room } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { card } from "../ui/controls.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { t } from "../words/words.ts";

const LAST_ROUNDS = ["final", "semiFinals", "quarterFinals"] as const;

function pairing(room: Room, cup: Cup, match: CupMatch, index: number): Tag {
  const isNext = index === cup.current;
  const side = (id: string | null) =>
    h(
      id && id === match.winner ? "b" : id && match.winner ? "s" : "span",
      { dir: "auto", class: id === room.me.id && "me" },
      id ? cup.names[id] : match.round === 1 ? t("bye") : "…",
    );
  const mounted = (element: Element) => {
    const isFinal = cup.current === null && match.round === cup.rounds;
    if (isNext || isFinal) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  return h("li", { "aria-current": isNext, mounted }, ...match.players.map(side));
}

export function bracket(room: Room, cup: Cup): Tag {
  const rounds = Array.from({ length: cup.rounds }, (_, before) =>
    h(
      "div",
      {},
      h("h2", {}, t(LAST_ROUNDS[cup.rounds - before - 1] ?? "round", { n: before + 1 })),
      h("ul", {}, ...cup.matches.map((match, index) => match.round === before + 1 && pairing(room, cup, match, index))),
    ),
  );
  return h(".bracket", { role: "group", "aria-label": t("bracket"), tabindex: "0" }, rounds);
}

/** The look at the bracket between two matches of a cup. */
export function intermission(ui: Context, room: Room, cup: Cup, result: Child): Tag {
  const [name, other] = cup.matches[cup.current ?? 0]?.players.map((id) => cup.names[id ?? ""]) ?? [];
  return card(ui, "cup", t("nextPair", { name, other }), result, bracket(room, cup));
}
