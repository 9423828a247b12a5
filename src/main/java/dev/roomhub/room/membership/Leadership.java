package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.Stored;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who runs the room. Unlike hosting, that stays with a player for as long as their seat does. */
public final class Leadership implements MemberListener, Stored {
  private static final double ABSENT_MS = 30_000;
  private static final double NEVER = Double.MAX_VALUE;

  private final Roster roster;
  private final News news;
  private @Nullable Member leader;
  private @Nullable Member deputy;
  private double absentSince = NEVER;

  public Leadership(Roster roster, News news) {
    this.roster = roster;
    this.news = news;
  }

  /** Null only in an empty room. */
  public @Nullable Member leader() {
    return leader;
  }

  @Nullable String leaderId() {
    return leader == null ? null : leader.id();
  }

  public boolean isLeader(Member member) {
    return member.equals(leader);
  }

  /** Whether the member may start in place of a leader who has been away or hidden for a while. */
  public boolean isDeputy(Member member) {
    return member.equals(deputy);
  }

  @Override
  public void joined(Member member) {
    if (leader == null) {
      passTo(member);
    }
  }

  @Override
  public void left(Member member, double now) {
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

  public void tick(double now) {
    boolean absent = leader != null && !leader.isLooking();
    absentSince = absent ? Math.min(absentSince, now) : NEVER;
    Member next = now - absentSince >= ABSENT_MS ? roster.find(Member::isLooking) : null;
    if (!Objects.equals(next, deputy)) {
      deputy = next;
      news.tellWithNextFrame();
    }
  }

  /** Adds its fields to a room message. */
  public void describe(ObjectNode room) {
    room.put("leader", leaderId()).put("deputy", deputy == null ? null : deputy.id());
  }

  @Override
  public void assumeDefaults(double now) {
    passTo(roster.find(longestIn -> true));
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeUint(leader == null ? 0 : leader.number());
    out.writeFloat(absentSince);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    leader = roster.byNumber(in.readSmall());
    absentSince = in.readFloat();
  }
}
