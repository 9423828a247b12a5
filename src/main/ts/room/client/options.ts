/** The number of single-character edits between two words. */
function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] as number) + 1, (row[j + 1] as number) + 1, (row[j] as number) + +(a[i] !== b[j])));
    }
    row = next;
  }
  return row[b.length] as number;
}

export function checkOptions(where: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const typed = unknown.toLowerCase();
  // "maxPlayers" means "max", though "player" is fewer edits away.
  const score = (name: string) => distance(typed, name) * (typed.startsWith(name) || name.startsWith(typed) ? 0.3 : 1);
  const nearest = known.reduce((best, name) => (score(name.toLowerCase()) < score(best.toLowerCase()) ? name : best));
  throw new TypeError(`${where} has no option "${unknown}". Did you mean "${nearest}"?`);
}
