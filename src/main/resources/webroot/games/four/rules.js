// The whole game is the list of columns played. Nothing here needs a page, so the referee can import it.
export const [COLS, ROWS, TURN_SECONDS] = [7, 6, 20];
export const COLUMNS = [...Array(COLS).keys()];

const height = (moves, col) => moves.filter((played) => played === col).length;
export const discs = (moves) => moves.map((col, n) => ({ col, row: height(moves.slice(0, n), col), seat: n % 2 }));

/** The discs of the line that the last move completed, if it did. */
function winningLine(moves) {
  const all = discs(moves);
  const last = all.at(-1);
  const mine = all.filter((disc) => disc.seat === last.seat);
  const run = (from, dx, dy) => {
    const next = mine.find((disc) => disc.col === from.col + dx && disc.row === from.row + dy);
    return next ? [next, ...run(next, dx, dy)] : [];
  };
  const line = (dx, dy) => [last, ...run(last, dx, dy), ...run(last, -dx, -dy)];
  return last && [line(1, 0), line(0, 1), line(1, 1), line(1, -1)].find((found) => found.length >= 4);
}

function drop(g, col) {
  const seat = g.shared.moves.length % 2;
  const moves = [...g.shared.moves, col];
  const line = winningLine(moves);
  g.shared.set({ moves, movedAt: g.now, line });
  g.fx(line ? "win" : "click");
  if (line) g.gameOver(g.seats[seat]);
  else if (moves.length === COLS * ROWS) g.gameOver({ text: "A draw" });
}

const openColumns = (g) => COLUMNS.filter((col) => height(g.shared.moves, col) < ROWS);

export const identity = (cup) => ({ namespace: "four", version: "1", slot: cup ? "cup" : "main" });

/** @returns {import("roomhub").GameOptions} */
export const rules = (cup) => ({
  title: cup ? "Four in a Row Cup" : "Four in a Row",
  ...identity(cup),
  multiplayer: {
    seats: 2,
    seatNames: ["Red", "Yellow"],
    cup,
    max: cup ? 16 : 8,
    player: { aim: [0, COLS - 1], goesTo: { text: 6 } },
  },

  setup: (g) => g.shared.set({ moves: [], movedAt: g.now }),
  onAction(g, from, _name, col) {
    const isTurn = from === g.seats[g.shared.moves.length % 2];
    return isTurn && !g.shared.line && openColumns(g).includes(col) && drop(g, col);
  },
  host(g) {
    // In a cup the hub gives the walkover itself.
    if (!cup && g.seats.includes(null))
      g.gameOver({ winner: g.seats.find(Boolean) ?? undefined, text: "A player left." });
    const open = openColumns(g);
    if (g.now > g.shared.movedAt + TURN_SECONDS) drop(g, open[Math.floor(Math.random() * open.length)]);
  },
});
