// The weekly board counts knockouts of other people. Bots, and one's own second tab, are too easy to come by.

/** All of a person's tabs have one profile, and so the same mark. */
function personOf(g, id) {
  if (!g.profile(id).mark) g.setProfile(id, { mark: id });
  return g.profile(id).mark;
}

export function scoreKnockout(g, by, victim) {
  if (g.isBot(by) || g.isBot(victim)) return;
  if (personOf(g, by) !== personOf(g, victim)) g.score("knockouts", by, 1);
}
