// The whole game is the list of columns played.
export const [COLS, ROWS] = [7, 6];
export const COLUMNS = [...Array(COLS).keys()];

export const height = (moves, col) => moves.filter((played) => played === col).length;
export const openColumns = (moves) => COLUMNS.filter((col) => height(moves, col) < ROWS);
export const discs = (moves) => moves.map((col, n) => ({ col, row: height(moves.slice(0, n), col), seat: n % 2 }));

/** The longest line that a disc makes with those of its colour. It need not be among them yet. */
export function longestLine(all, disc) {
  const mine = all.filter(({ seat }) => seat === disc.seat);
  const run = (from, dx, dy) => {
    const next = mine.find(({ col, row }) => col === from.col + dx && row === from.row + dy);
    return next ? [next, ...run(next, dx, dy)] : [];
  };
  const line = (dx, dy) => [disc, ...run(disc, dx, dy), ...run(disc, -dx, -dy)];
  return [line(1, 0), line(0, 1), line(1, 1), line(1, -1)].sort((a, b) => b.length - a.length)[0];
}
