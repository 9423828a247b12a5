import type { Room } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { button } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { people } from "../ui/players.ts";
import { missingPlayers } from "../ui/start.ts";
import { t } from "../words/words.ts";
import { nameOf } from "./names.ts";

export function idleWarning(room: Room): Child {
  const keep = button("", t("keepRoom"), () => room.touch());
  return room.closesAt > 0 && h(".note", { role: "alert" }, h("p", {}, t("idleWarning")), keep);
}

export function typoNote(room: Room): Child {
  const mayBeTypo = room.madeFromCode && room.isPrivate && !room.match && people(room) === 1;
  return mayBeTypo && h("p.note", {}, t("maybeTypo"));
}

/** The status line while the leader is away. */
export function deputyStatus(room: Room): string | false {
  const { deputyId } = room;
  if (!deputyId || room.isLeader || missingPlayers(room)) return false;
  const names = { leader: nameOf(room, room.leaderId), name: nameOf(room, deputyId) };
  return t(deputyId === room.me.id ? "statusDeputy" : "statusAway", names);
}

/** Should the link go, this page plays on by rules that another takes over. */
const hostsOthers = (room: Room) => room.isHost && room.started && people(room) > 1 && !room.spec.dropIn;

export function hostsLostLink(room: Room): Child {
  return (
    !room.online &&
    hostsOthers(room) &&
    h(".note", { role: "alert" }, h("b", {}, t("reconnecting")), h("p", {}, t("mayNotCount")))
  );
}

/** Explains why the match jumps when a host comes back to find that its duty has moved. Returns what stops it. */
export function sayIfUndone(ui: Context, room: Room): () => void {
  let term = 0;
  const offDrop = room.on("drop", () => {
    term = hostsOthers(room) ? room.loop.term : 0;
  });
  const offResume = room.on("resume", () => {
    if (term && term !== room.loop.term) ui.say(t("cutOff"));
  });
  return () => {
    offDrop();
    offResume();
  };
}
