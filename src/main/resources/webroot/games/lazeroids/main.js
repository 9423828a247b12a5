// An endless asteroid field for everyone at once. There is no host: each page flies its own ship, judges what hits
// that ship and what its own shots hit, and strews rocks where there are too few.
import { moveCamera } from "./camera.js";
import { moveSparks, noticeEvents } from "./effects.js";
import { fly, launch, pauseIfHidden } from "./flying.js";
import { collectBounties, judgeHits, strewRocks } from "./hits.js";
import { overlay } from "./hud.js";
import { draw } from "./scene.js";
import { clock, multiplayer, SHIP } from "./world.js";

Game({
  title: "Lazeroids",
  world: Infinity,
  buttons: [
    { id: "fire", label: "Fire", key: "Space" },
    { id: "zoom", label: "Zoom", key: "z" },
  ],
  multiplayer,

  setup(g) {
    clock.began = performance.now();
    launch(g);
    pauseIfHidden(g);
    // A referee runs `setup` too, and has no page.
    if (g.el) document.onvisibilitychange = () => pauseIfHidden(g);
    g.sound({ freq: 55, type: "triangle" }, { loop: true, volume: 0.16 });
    g.sound({ freq: 82.8 }, { loop: true, volume: 0.1 });
    g.sound({ freq: 110.4 }, { loop: true, volume: 0.06 });
  },

  update(g, dt) {
    if (g.online) clock.online = g.now;
    if (g.me.paused) return;
    if (g.me.alive) fly(g, dt);
    else if (g.now > clock.died + SHIP.respawn) launch(g);
    const { things } = g;
    judgeHits(g, things);
    collectBounties(g, things);
    if (g.now > clock.strewn + 0.3) strewRocks(g);
    if (g.el) moveCamera(g); // a test has no screen
  },

  frame(g, dt) {
    noticeEvents(g, g.things);
    moveSparks(g, dt);
  },

  draw,
  overlay,
});
