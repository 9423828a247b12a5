// What the player asks of the hub, and what they are told when it does not work out.
import type { JoinError, JoinOptions, Room, Verdict } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { messageOf } from "./explain.ts";

/** One at a time. Resolves to the new room. `refused` hears why there is none; by default that is a passing notice. */
export async function join(
  ui: Context,
  options: JoinOptions,
  refused = (error: JoinError) => ui.say(messageOf(error)),
): Promise<Room | undefined> {
  if (ui.joining) return;
  ui.joining = true;
  const room = await ui.move(options).catch(refused);
  ui.joining = false;
  ui.redraw();
  return room as Room | undefined;
}

/** Tells what becomes of a change that was asked of the room: that it waits for the link, or why it was refused. */
export async function report(ui: Context, room: Room, change: Promise<Verdict>): Promise<boolean> {
  if (!room.online && !room.local) ui.say(t("onceBack"));
  const { ok, reason = "" } = await change;
  if (!ok && !room.closed) ui.say(t("notDone") || reason);
  return ok;
}
