package dev.roomhub.room;

import dev.roomhub.protocol.Join;
import dev.roomhub.protocol.Presence;
import dev.roomhub.protocol.Spec;
import org.jspecify.annotations.Nullable;

/**
 * When a room gives way to another version of its game, so that players who reload after an update
 * meet under the same code: as soon as nobody is playing the old one.
 */
final class Reopening {
  private Reopening() {}

  /**
   * Whether the join reopens the room. If it has to wait for others, its seat is held meanwhile.
   */
  static boolean ask(Roster roster, Spec running, Join join, double now) {
    if (join.resume() || !isOtherVersion(running, join.spec()) || roster.isBanned(join)) {
      return false;
    }
    Member asker = returning(roster, running, join);
    if (asker != null) {
      asker.wantedSpec = join.spec().key();
      asker.holdFrom(now);
    }
    return roster.members.stream().allMatch(member -> givesWay(member, join, asker != null));
  }

  /** Pages of a drop-in game need no reopening: they meet in the fullest room of their version. */
  private static boolean isOtherVersion(Spec running, Spec asked) {
    return !asked.key().equals(running.key())
        && asked.namespace().equals(running.namespace())
        && asked.slot().equals(running.slot())
        && !asked.dropIn()
        && !running.dropIn();
  }

  /** Other options alone may be another page of the same game, so they count only in a reload. */
  private static @Nullable Member returning(Roster roster, Spec running, Join join) {
    Member proven = roster.provenBy(join);
    boolean sameVersion = join.spec().version().equals(running.version());
    return proven != null || sameVersion ? proven : roster.heldFor(join);
  }

  /** A stranger must not end the match of players whose links are merely down. */
  private static boolean givesWay(Member member, Join join, boolean askedByMember) {
    return join.spec().key().equals(member.wantedSpec)
        || (member.isAway() && (askedByMember || member.presence == Presence.CLOSING));
  }
}
