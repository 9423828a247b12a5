import { joinError } from "../link/link.ts";

/** The semicolon is that of `&amp;`. */
const IN_LINK = /[?&#;]room=([^&#]*)/i;
/** A link's code ends where the sentence round it goes on. A space is inside it only if it is too short before. */
const BEFORE_TAIL = /^[^a-z\d]*((?:[a-z\d]-*){4,8}|(?:[a-z\d][\s+-]*){4,6})(?![a-z\d])/i;
/** Round fewer characters than the hub's own codes have, punctuation is more likely a slip of the finger. */
const IN_PUNCTUATION = /^[\p{P}\p{S}\s]*([a-z\d]{6})[\p{P}\p{S}\s]*$/iu;

const plain = (text: string) => text.normalize("NFKC").replace(/\p{Cf}/gu, "");

function unescaped(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => {
    try {
      return plain(decodeURIComponent(run));
    } catch {
      // An app that shortens a link may cut a character in half.
      return "%";
    }
  });
}

export function parseCode(text: string): string {
  const typed = plain(`${text}`);
  // Some apps wrap a link in one of their own.
  const inLink = (IN_LINK.exec(typed) ?? IN_LINK.exec(unescaped(typed)))?.[1];
  if (inLink === undefined && typed.includes("://")) throw joinError("bad-code", "That link has no room code in it.");
  const given = inLink === undefined ? typed : unescaped(inLink);
  const bare = (inLink ? BEFORE_TAIL : IN_PUNCTUATION).exec(given)?.[1]?.replaceAll("+", "") ?? given;
  const code = bare.replace(/[\s\p{Pd}]/gu, "").replace(/[a-z]/g, (letter) => letter.toUpperCase());
  const wrong = /[^A-HJ-NP-Z2-9]/u.exec(code)?.[0];
  if (wrong) {
    const rule = "IO01".includes(wrong) ? "never use I, O, 0 or 1" : "have only letters and digits";
    const error = joinError("bad-code", `There is no "${wrong}" in a room code: codes ${rule}.`);
    throw Object.assign(error, { character: wrong });
  }
  if (code.length < 4 || code.length > 8) throw joinError("bad-code", "A room code has 4 to 8 characters.");
  return code;
}
