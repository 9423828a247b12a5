// Large states and small changes to them. A referee loads this file too, so it imports nothing.
const named = (n) => `k${n.toString(36)}`;
const numbered = (n) => 3 * n;
const table = (keyOf, value) => (size) =>
  Object.fromEntries(Array.from({ length: size }, (_, n) => [keyOf(n), value(n)]));
const stroke = (n) => ({ x: n % 800, y: n % 600, color: n % 8 });
const digit = (n) => n % 10;

const object = (keyOf, change) => ({ size: 3000, start: table(keyOf, digit), change });
const list = (change) => ({ size: 600, start: (size) => Array.from({ length: size }, (_, n) => stroke(n)), change });

/** `size` is the usual one. `change(value, turn, size)` gives the patch for `shared.large`. */
export const CHANGES = {
  "change a key": object(named, (_, turn) => ({ [named(turn)]: 10 + turn })),
  "add a key": object(named, (_, turn, size) => ({ [named(size + turn)]: 1 })),
  "remove a key": object(named, (_, turn) => ({ [named(turn)]: null })),
  "change an integer key": object(numbered, (_, turn) => ({ [numbered(turn)]: 10 + turn })),
  "add an integer key": object(numbered, (_, turn) => ({ [numbered(turn) + 1]: 1 })),
  "move one of many": {
    size: 3000,
    start: (size) => ({ ...table(named, digit)(size), ball: { x: 0 } }),
    change: (_, turn) => ({ ball: { x: turn + 1 / 3 } }),
  },
  "append to a list": list((items, turn) => [...items, stroke(turn)]),
  "change a list's middle": list((items, turn, size) => items.with(size / 2 + turn, stroke(turn))),
  "insert in a list's middle": list((items, turn, size) => items.toSpliced(size / 2, 0, stroke(turn))),
};

/** Turn 0 sets the state up. */
export function play(shared, { name, size, turn }) {
  const { start, change } = CHANGES[name];
  shared.set({ large: turn ? change(shared.large, turn, size) : start(size), turn });
}
