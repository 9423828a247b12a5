package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who runs the room. Unlike host duty, that stays with a player for as long as their seat does. */
final class Leadership {
  private static final double ABSENT_MS = 30_000;
  private static final double NEVER = Double.MAX_VALUE;

  private final Roster roster;
  private final Changes changes;
  private @Nullable Member leader;
  private @Nullable Member deputy;
  private double absentSince = NEVER;

  Leadership(Roster roster, Changes changes) {
    this.roster = roster;
    this.changes = changes;
  }

  /** Null only in an empty room. */
  @Nullable String leaderId() {
    return leader == null ? null : leader.id;
  }

  boolean isLeader(Member member) {
    return member.equals(leader);
  }

  /** Whether the member may start in place of a leader who has been away or hidden for a while. */
  boolean isDeputy(Member member) {
    return member.equals(deputy);
  }

  void joined(Member member) {
    if (leader == null) {
      passTo(member);
    }
  }

  /** Call it once the member is off the roster. */
  void left(Member member) {
    if (isLeader(member)) {
      Member longestPresent = roster.find(each -> !each.isAway());
      passTo(longestPresent != null ? longestPresent : roster.find(longestIn -> true));
    } else if (isDeputy(member)) {
      deputy = null;
    }
  }

  void passTo(@Nullable Member member) {
    leader = member;
    deputy = null;
    absentSince = NEVER;
  }

  void tick(double now) {
    boolean absent = leader != null && !leader.isLooking();
    absentSince = absent ? Math.min(absentSince, now) : NEVER;
    Member next = now - absentSince >= ABSENT_MS ? roster.find(Member::isLooking) : null;
    if (!Objects.equals(next, deputy)) {
      deputy = next;
      changes.news();
    }
  }

  /** Adds its fields to a room message. */
  void describe(ObjectNode room) {
    room.put("leader", leaderId()).put("deputy", deputy == null ? null : deputy.id);
  }

  void writeTo(WireWriter out) {
    out.writeUint(leader == null ? 0 : leader.number);
    out.writeFloat(absentSince);
  }

  void readFrom(WireReader in) {
    leader = roster.byNumber(in.readSmall());
    absentSince = in.readFloat();
  }
}
