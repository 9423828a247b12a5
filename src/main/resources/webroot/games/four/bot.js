// A bot sees one move ahead for each side, so it can be trapped with two threats at once.
import { discs, height, longestLine, openColumns, ROWS } from "./board.js";

/** It always takes a win. The less `care` it has, the more often it overlooks a danger. */
function choose(moves, care) {
  const [all, me, foe] = [discs(moves), moves.length % 2, 1 - (moves.length % 2)];
  const length = (seat, col, row) => (row < ROWS ? longestLine(all, { seat, col, row }).length : 0);
  function worth(col) {
    const row = height(moves, col);
    if (length(me, col, row) >= 4) return 1000;
    if (length(foe, col, row) >= 4 && Math.random() < 0.9 + 0.1 * care) return 100;
    if (length(foe, col, row + 1) >= 4 && Math.random() < 0.5 + 0.5 * care) return -100;
    return length(me, col, row) + care * length(foe, col, row) - Math.abs(col - 3) / 2 + 2 * Math.random();
  }
  const options = openColumns(moves).map((col) => ({ col, worth: worth(col) }));
  return options.sort((a, b) => b.worth - a.worth)[0].col;
}

/** @param {import("roomhub").Bot} b */
export function bot(b) {
  const { me, memory } = b;
  const { moves } = b.shared;
  if (me.seat !== moves.length % 2) return;
  memory.care ??= Math.random();
  // Nobody wants to watch two bots ponder.
  const pause = b.seats.every(b.isBot) ? 0.1 : 0.25;
  if (memory.turn !== moves.length) {
    const movesAt = b.now + pause * (1 + 3 * Math.random());
    Object.assign(memory, { turn: moves.length, col: choose(moves, memory.care), movesAt });
  }
  if (b.now < memory.movesAt) return;
  // It carries its disc along the top, column by column.
  memory.movesAt = b.now + pause;
  if (me.aim === memory.col) b.act("drop", memory.col);
  else b.me.set({ aim: me.aim + Math.sign(memory.col - me.aim) });
}
