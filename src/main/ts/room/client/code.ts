import { joinError } from "../link/link.ts";

export function parseCode(text: string): string {
  const typed = `${text}`.normalize("NFKC");
  const inLink = /[?&#]room=([^&#\s]*)/i.exec(typed)?.[1];
  if (inLink === undefined && typed.includes("://")) throw joinError("bad-code", "That link has no room code in it.");
  // A link copied out of a sentence brings its full stop or bracket along.
  const bare = inLink?.replace(/%20|\+|[.,;:!?)\]>"']+$/g, "") ?? typed;
  const code = bare.replace(/[\s\p{Pd}\p{Cf}]/gu, "").replace(/[a-z]/g, (letter) => letter.toUpperCase());
  const wrong = /[^A-HJ-NP-Z2-9]/u.exec(code)?.[0];
  if (wrong) {
    const rule = "IO01".includes(wrong) ? "never use I, O, 0 or 1" : "have only letters and digits";
    throw joinError("bad-code", `There is no "${wrong}" in a room code: codes ${rule}.`);
  }
  if (code.length < 4 || code.length > 8) throw joinError("bad-code", "A room code has 4 to 8 characters.");
  return code;
}
