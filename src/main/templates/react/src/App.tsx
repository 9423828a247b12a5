import { createPortal } from "react-dom";
import { useGame } from "roomhub/react";
import { Board } from "./Board.tsx";
import { rules } from "./rules.ts";

export function App() {
  // Roomhub brings the lobby, the menu and the result. g.el is the part of the screen that is the game's.
  // An edit of rules.ts makes a new `rules`, and so a new game in the same seat.
  const g = useGame({ ...rules, canvas: false, onFx: (g, _from, name) => g.sound(name) }, [rules]);
  return g && createPortal(<Board g={g} />, g.el);
}
