// This folder is copied out of the repository and given the packed npm package.
import { Game } from "roomhub";

const button = document.createElement("button");

Game<{ count: number }>({
  hub: new URLSearchParams(location.search).get("hub") ?? undefined,
  canvas: false,
  setup(g) {
    g.shared.set({ count: 0 });
    button.onclick = () => g.act("add");
    g.el.append(button);
  },
  onAction(g, from) {
    g.shared.set({ count: g.shared.count + 1 });
    if (g.shared.count === 2) g.gameOver(from);
  },
  frame(g) {
    button.textContent = g.shared.count.toFixed();
  },
});
