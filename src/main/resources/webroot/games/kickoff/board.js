// The weekly board counts wins that were played for: two of the three goals fell while the winner was on the pitch,
// with another person on the other side. So bots, a second tab and joining at the end bring nothing.

export function noteGoal(g, team) {
  const people = g.players.filter((p) => !g.isBot(p.id) && !p.away);
  for (const p of people.filter((p) => p.team === team)) {
    // All of a person's tabs have the very same profile.
    const hasRival = people.some((other) => other.team !== team && g.profile(other.id) !== g.profile(p.id));
    if (hasRival) g.secrets.set({ goals: { [p.id]: (g.secrets.goals?.[p.id] ?? 0) + 1 } });
  }
}

export function scoreWin(g, team) {
  const winners = g.players.filter((p) => p.team === team && g.secrets.goals?.[p.id] >= 2);
  // The first tab counts, since the row takes its name and a later tab's has a number.
  const oneTabEach = new Map(winners.reverse().map((p) => [g.profile(p.id), p.id]));
  for (const id of oneTabEach.values()) g.score("wins", id, 1);
}
