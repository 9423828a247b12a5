package dev.roomhub.room.world;

import dev.roomhub.room.membership.Member;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The players to whom a leaver's things can pass, and where each is. */
final class Heirs {
  private final List<Member> members;
  private final double[] xs;
  private final double[] ys;

  Heirs(List<Member> people, Poses poses, double now) {
    members = people.stream().filter(each -> !each.isAway() && each.hasBeenWelcomed()).toList();
    xs = members.stream().mapToDouble(member -> poses.of(member).x(now)).toArray();
    ys = members.stream().mapToDouble(member -> poses.of(member).y(now)).toArray();
  }

  @Nullable Member nearestTo(double x, double y) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < xs.length; i++) {
      double squared = (xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y);
      if (squared < least) {
        nearest = i;
        least = squared;
      }
    }
    return members.isEmpty() ? null : members.get(nearest);
  }
}
