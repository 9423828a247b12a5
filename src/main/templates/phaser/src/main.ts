import * as Phaser from "phaser";
import { Game } from "roomhub";
import { RinkScene } from "./rink-scene.ts";
import { type Match, rules, SIZE } from "./rules.ts";

// Roomhub brings the lobby, the menu, and the controls for keys, gamepads and fingers.
const g: Match = Game({
  ...rules,
  canvas: false,
  buttons: [{ id: "dash", label: "Dash", key: "Space" }],
  update: (g) => g.input({ ...g.axis(), dash: g.pressed("dash") }),
  onFx(g, _from, name, data) {
    g.sound(name);
    if (name === "boom") scene.splash(data.x, data.y);
  },
});

const scene = new RinkScene(g);

// Phaser only draws. Roomhub fits g.el to the screen, and the canvas fills that.
const phaser = new Phaser.Game({
  parent: g.el,
  width: SIZE,
  height: SIZE,
  backgroundColor: "#0b0e17",
  canvasStyle: "display: block; width: 100%; height: 100%",
  scale: { expandParent: false },
  input: { keyboard: false, mouse: false, touch: false },
  audio: { noAudio: true },
  banner: false,
  scene,
});

// After an edit this file runs again. The new call of Game takes over the room and the seat.
import.meta.hot?.accept();
import.meta.hot?.dispose(() => phaser.destroy(true));
