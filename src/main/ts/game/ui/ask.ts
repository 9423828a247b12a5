import type { Room } from "../../room/api.ts";
import type { AskOptions } from "../api.ts";
import { t } from "../words/words.ts";
import { button, textForm } from "./controls.ts";
import { h, type Tag } from "./dom.ts";

let asked = 0;

/** A game's request for a line of text. It belongs to one phase of one match. */
export interface Question {
  isOver(room: Room | null): boolean;
  answer(text: string | null): void;
  view(): Tag;
}

export function question(options: AskOptions, room: Room, answer: Question["answer"]): Question {
  const { label, max, until } = options;
  const { match, phase } = room;
  const key = `ask ${asked++}`;
  return {
    answer,
    isOver: (current) =>
      current !== room || room.match !== match || room.phase !== phase || room.now >= (until ?? Infinity),
    view() {
      // A phone's keyboard lies over the page, and only the visual viewport tells how far.
      const hidden = visualViewport ? innerHeight - visualViewport.height - visualViewport.offsetTop : 0;
      const close = button(".icon", t("close"), () => answer(null));
      return h(
        "section.ask",
        { key, "aria-label": t("question"), style: `bottom:${Math.max(0, hidden)}px` },
        textForm(label ?? t("answer"), { maxlength: max }, t("send"), answer, close, ".main"),
      );
    },
  };
}
