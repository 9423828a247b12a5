import type { JoinError, RoomGame } from "../../room/api.ts";
import type { Refusal } from "../invites/refusal.ts";
import { extras } from "./on-demand.ts";

/** What a failed join of the room `code` means for a page that runs `own`. */
export function explain(error: JoinError, code: string | undefined, own: RoomGame, isFresh = false): Refusal {
  const { game, message } = error;
  if (!code || error.code === "bad-code" || error.code === "kicked") return { message };
  if (game && extras) return extras.explainMismatch(game, code, own, isFresh);
  return { message, code, reloadInto: error.code === "mismatch" ? code : undefined };
}
