package dev.roomhub.room.membership;

import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.protocol.control.Spec;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a room gives way to another version of its game, so that players who reload after an update
 * meet under the same code: once nobody is playing the old one, and its leader has left it too.
 */
public final class Reopening {
  /** A page that waits for the others asks again far sooner. */
  private static final double WISH_MS = 30_000;

  private record Wish(String specKey, double until) {}

  private final Spec running;
  private final Roster roster;
  private final Leadership leadership;
  private final Map<Member, Wish> wishes = new HashMap<>(0);

  public Reopening(Spec running, Roster roster, Leadership leadership) {
    this.running = running;
    this.roster = roster;
    this.leadership = leadership;
  }

  /**
   * Counts a join for another version, and holds its member's seat anew. True if the room is now to
   * be reopened for it.
   */
  public boolean count(Join join, double now) {
    if (join.resume() || !isOtherVersion(join.spec()) || roster.isBanned(join)) {
      return false;
    }
    wishes.values().removeIf(wish -> wish.until() <= now);
    Member asker = memberBehind(join);
    if (asker != null) {
      wishes.put(asker, new Wish(join.spec().key(), now + WISH_MS));
      asker.holdFrom(now);
    }
    return roster.people().stream().allMatch(member -> givesWay(member, join, asker != null));
  }

  /**
   * Holds seats in the reopened room, with the same leader. Where too few fit, they go to the one
   * who asked, the leader and the earliest.
   */
  public void carryOver(Reopening next, @Nullable Member asker, double now) {
    List<Member> carried =
        roster.people().stream()
            .sorted(Comparator.comparing(each -> !each.equals(asker) && !leadership.isLeader(each)))
            .limit(next.running.max())
            .sorted(Comparator.comparingInt(Member::number))
            .toList();
    next.roster.takeOver(roster, carried, now);
    next.leadership.passTo(next.roster.byId(leadership.leaderId()));
    next.roster.members().forEach(next.leadership::joined);
  }

  /** Other options alone may be another page of the same game, so they count only in a reload. */
  public @Nullable Member memberBehind(Join join) {
    Member proven = roster.provenBy(join);
    boolean sameVersion = join.spec().version().equals(running.version());
    return proven != null || sameVersion ? proven : roster.heldFor(join);
  }

  /** Pages of a drop-in game need no reopening: they meet in the fullest room of their version. */
  private boolean isOtherVersion(Spec asked) {
    return !asked.key().equals(running.key())
        && asked.namespace().equals(running.namespace())
        && asked.slot().equals(running.slot())
        && !asked.dropIn()
        && !running.dropIn();
  }

  /** A link that is merely down is no consent to a stranger, and the leader's is none to anyone. */
  private boolean givesWay(Member member, Join join, boolean askedByMember) {
    Wish wish = wishes.get(member);
    if (wish != null && wish.specKey().equals(join.spec().key())) {
      return true;
    }
    boolean unloaded = member.presence() == Presence.CLOSING;
    return member.isAway() && (unloaded || (askedByMember && !leadership.isLeader(member)));
  }
}
