// Draw and guess. rules.js runs on the referee, and the files that this one adds are the page.
import { fillLobby } from "./lobby.js";
import { rules } from "./rules.js";
import { createScreen } from "./screen.js";
import { textIn } from "./text.js";

let showScreen;

Game({
  // The card's labels are needed before there is a `g.lang`. Pages whose labels differ still share a room.
  ...rules(textIn(navigator.language)),
  canvas: false,
  lobby: fillLobby,
  frame(g) {
    showScreen ??= createScreen(g);
    showScreen();
  },
});
