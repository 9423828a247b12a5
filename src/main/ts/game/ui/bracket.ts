import type { Cup, CupMatch, Room } from "../../room/api.ts";
import css from "./bracket.css";
import { h, type Tag } from "./dom.ts";

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

function pairing(room: Room, cup: Cup, match: CupMatch, index: number): Tag {
  const isNext = index === cup.current;
  const side = (id: string | null) =>
    h(
      id && id === match.winner ? "b" : id && match.winner ? "s" : "span",
      { dir: "auto", class: id === room.me.id && "me" },
      id ? cup.names[id] : match.round === 1 ? "bye" : "…",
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
      h("h2", {}, LAST_ROUNDS[cup.rounds - before - 1] ?? `Round ${before + 1}`),
      h("ul", {}, ...cup.matches.map((match, index) => match.round === before + 1 && pairing(room, cup, match, index))),
    ),
  );
  return h(".bracket", { role: "group", "aria-label": "Cup bracket", tabindex: "0" }, h("style", {}, css), ...rounds);
}
