import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCode } from "../../../main/ts/room/client/code.ts";

const LINK = "https://hub.example/games/four/?cup&room=";
const TAILS = [
  ...".,;:!?)]}>*_~`'\"/\\|…。、」）”’»\u200b\u2060\u200e🎉",
  ...[").", "**", "%29", "%2529", "%E2%80", "%", "&gt;", "&amp;x=1", "&fbclid=IwAR0", "?fbclid=IwAR0", "#top)."],
  ...[" see you", " at 8", "\nHi", "+see+you", "-see", "—now", "です", "<br>", "](https://hub.example/)", "'s"],
];

test("a link's code is read whatever a sentence or an app has added, pasted or from the address bar", () => {
  for (const code of ["AB23", "ABC234", "ABCD2345"]) {
    for (const tail of TAILS) {
      // A short code may itself go on after a dash.
      if (code === "AB23" && tail === "-see") continue;
      const link = LINK + code + tail;
      const inAddressBar = new URL(link.replace("\n", " ")).search;
      for (const text of [link, `Come (<${link}`, inAddressBar]) assert.equal(parseCode(text), code, text);
    }
  }
});

test("so it is when the link itself has been reworked", () => {
  const links = [
    "https://hub.example/?ROOM=abc234",
    "https://hub.example/?cup&amp;room=ABC234",
    "https://hub.example/?room=ABC\u200b234",
    "https://hub.example/?room=ABC%E2%80%8B234",
    "https://hub.example/?room=ABC%20234%20now",
    "https://hub.example/?room=abc-234.",
    "https://hub.example/?room=%22ABC234%22",
    "https://hub.example/?from=%2F%3Froom%3DZZZZZZ&room=ABC234",
    `https://out.example/?u=${encodeURIComponent(`${LINK}ABC234`)}&h=1`,
    "“ABC234”.",
  ];
  for (const link of links) assert.equal(parseCode(link), "ABC234", link);
});

test("a wrong code is not trimmed into someone else's", () => {
  const wrong = { [`${LINK}ABC230.`]: /"0"/, [`${LINK}ABCDEFGHJ`]: /4 to 8/, [`${LINK}AB`]: /4 to 8/, "ABC23!": /"!"/ };
  for (const [text, message] of Object.entries(wrong)) assert.throws(() => parseCode(text), { message });
});
