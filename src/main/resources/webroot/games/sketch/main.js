// Draw and guess. rules.js runs on the referee, and the files that this one adds are the page.
import { fillLobby } from "./lobby.js";
import { rules } from "./rules.js";
import { createScreen } from "./screen.js";

let showScreen;

Game({
  ...rules,
  canvas: false,
  lobby: fillLobby,
  frame(g) {
    showScreen ??= createScreen(g);
    showScreen();
  },
});
