import type { JoinOptions, Room } from "../../room/api.ts";
import type { Context, Starter, StartParts } from "../ui/context.ts";
import { button } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { people } from "../ui/players.ts";
import { join } from "../ui/requests.ts";
import { missingPlayers } from "../ui/start.ts";
import { t } from "../words/words.ts";

let timer = 0;

export const offersQuick = (room: Room): boolean => room.spec.quick && !room.quick && !room.local;

/** Someone has only just come, and has nobody to play with. Play now is then the main button. */
export const isFresh = (room: Room): boolean =>
  offersQuick(room) && !room.match && !room.isPrivate && !room.alone && people(room) < 2;

export const playNow = (ui: Context, look: string, wishes: () => JoinOptions["quick"]): Child =>
  button(look, t("playNow"), () => join(ui, { quick: wishes() }));

export function quickStatus(room: Room): string | false {
  return isFresh(room) ? t("statusFresh") : room.quick && !missingPlayers(room) && t("statusQuick");
}

/** The countdown of a quick room. Someone who has only bots for company hurries nobody by starting early. */
export function quickStart(ui: Context, room: Room, starter: Starter): StartParts {
  const left = Math.max(0, room.nextAt - room.now);
  clearTimeout(timer);
  if (left) timer = setTimeout(ui.redraw, (left % 1) * 1000 + 1);
  const counts = room.nextAt > 0;
  return [
    null,
    counts && [
      people(room) === 1 && starter.button(t("startNow"), { save: false }),
      // A timer is not read out as it changes.
      h("p.timer", { role: "timer" }, t("startsIn", { n: Math.ceil(left) })),
    ],
    [],
  ];
}
