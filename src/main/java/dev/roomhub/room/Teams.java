package dev.roomhub.room;

/** Keeps teams even, except where players have chosen otherwise. */
final class Teams {
  private final int count;
  private final Roster roster;

  Teams(int count, Roster roster) {
    this.count = count;
    this.roster = roster;
  }

  void place(Member newcomer) {
    if (count > 0) {
      newcomer.team = smallest(sizes());
    }
  }

  void choose(Member member, long team) {
    if (team < count) {
      member.team = (int) team;
      member.choseTeam = true;
    }
  }

  /** Moves the latest arrivals who never chose a team, while that makes the teams more even. */
  void even() {
    for (int i = roster.members.size() - 1; count > 0 && i >= 0; i--) {
      Member member = roster.members.get(i);
      int[] sizes = sizes();
      int smallest = smallest(sizes);
      if (!member.choseTeam && sizes[member.team] > sizes[smallest] + 1) {
        member.team = smallest;
      }
    }
  }

  private int[] sizes() {
    int[] sizes = new int[count];
    for (Member member : roster.members) {
      if (member.team != Member.NO_TEAM) {
        sizes[member.team]++;
      }
    }
    return sizes;
  }

  private static int smallest(int[] sizes) {
    int smallest = 0;
    for (int team = 1; team < sizes.length; team++) {
      smallest = sizes[team] < sizes[smallest] ? team : smallest;
    }
    return smallest;
  }
}
