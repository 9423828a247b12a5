package dev.roomhub.room.match;

import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.List;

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
      newcomer.setTeam(smallest(sizes(roster.members())), false);
    }
  }

  void choose(Member member, long team) {
    if (team < count) {
      member.setTeam((int) team, true);
    }
  }

  /** Moves the last of {@code movable} who never chose a team, while that evens the teams. */
  void even(List<Member> players, List<Member> movable) {
    for (int i = movable.size() - 1; count > 0 && i >= 0; i--) {
      Member member = movable.get(i);
      int[] sizes = sizes(players);
      int smallest = smallest(sizes);
      if (!member.choseTeam() && sizes[member.team()] > sizes[smallest] + 1) {
        member.setTeam(smallest, false);
      }
    }
  }

  private int[] sizes(List<Member> players) {
    int[] sizes = new int[count];
    for (Member member : players) {
      if (member.team() != Member.NO_TEAM) {
        sizes[member.team()]++;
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
