// The game's own part of the card: the chat, and after a match the scores.
import { createChat } from "./chat.js";
import { element } from "./dom.js";
import { createScores } from "./scores.js";
import { textIn } from "./text.js";

export function fillLobby(g, slot) {
  const text = textIn(g.lang);
  const scores = element("ol", { className: "scores", ariaLabel: text.scores });
  const box = element("div", { className: "lobby", lang: text.lang }, scores);
  slot.append(box);
  const parts = [createScores(g, scores), createChat(g, box)];

  // `frame` is not called before the first match.
  function show() {
    requestAnimationFrame(show);
    if (g.room?.started) return;
    scores.hidden = g.shared.step !== "over";
    for (const showPart of parts) showPart();
  }
  show();
}
