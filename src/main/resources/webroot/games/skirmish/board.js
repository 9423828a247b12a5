// The weekly board counts knockouts of other people. Bots, and one's own second tab, are too easy to come by.

export function scoreKnockout(g, by, victim) {
  if (g.isBot(by) || g.isBot(victim)) return;
  // All of a person's tabs have the very same profile.
  if (g.profile(by) !== g.profile(victim)) g.score("knockouts", by, 1);
}
