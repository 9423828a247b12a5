import type { JoinError } from "../../room/api.ts";
import type { Refusal } from "../invites/refusal.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";

/** A failed join in the player's language. Its fields fill the phrase's placeholders. */
export const messageOf = (error: JoinError): string =>
  t(error.character ? "badCharacter" : error.code, error) || error.message;

/** What a failed join of the room `code` means. A page that `isFresh` has just come from its server. */
export function explain(ui: Context, error: JoinError, code: string | undefined, isFresh?: boolean): Refusal {
  const message = messageOf(error);
  // A page with a key knows no code.
  if (!(code || error.game) || error.code === "bad-code" || error.code === "kicked") return { message };
  return ui.extras?.mismatch(error, code ?? "", isFresh) || { message, code };
}
