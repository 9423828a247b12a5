// Nothing here needs a page, so the referee can import it.
import { COLS, discs, longestLine, openColumns, ROWS } from "./board.js";
import { bot } from "./bot.js";

export const TURN_SECONDS = 20;

function drop(g, col) {
  const seat = g.shared.moves.length % 2;
  const moves = [...g.shared.moves, col];
  const all = discs(moves);
  const longest = longestLine(all, all.at(-1));
  const line = longest.length >= 4 ? longest : undefined;
  g.shared.set({ moves, movedAt: g.now, line });
  g.fx(line ? "win" : "click");
  if (line) g.gameOver(g.seats[seat]);
  else if (moves.length === COLS * ROWS) g.gameOver({ text: "A draw" });
}

export const identity = (cup) => ({ namespace: "four", version: "1", slot: cup ? "cup" : "main" });

/** @returns {import("roomhub").GameOptions} */
export const rules = (cup) => ({
  title: cup ? "Four in a Row Cup" : "Four in a Row",
  ...identity(cup),
  multiplayer: {
    seats: 2,
    seatNames: ["Red", "Yellow"],
    cup,
    bots: cup ? 4 : 2,
    quick: true,
    max: cup ? 16 : 8,
    player: { aim: [0, COLS - 1], goesTo: { text: 6 } },
  },

  setup: (g) => g.shared.set({ moves: [], movedAt: g.now }),
  onAction(g, from, _name, col) {
    const isTurn = from === g.seats[g.shared.moves.length % 2];
    return isTurn && !g.shared.line && openColumns(g.shared.moves).includes(col) && drop(g, col);
  },
  bot,
  host(g) {
    const open = openColumns(g.shared.moves);
    if (g.now > g.shared.movedAt + TURN_SECONDS) drop(g, open[Math.floor(Math.random() * open.length)]);
  },
});
