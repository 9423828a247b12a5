package dev.roomhub.room.authority;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.Stored;

/** What each signed-in player's token says. Only a refereed room keeps it, and tells no page. */
public final class Claims implements MemberListener, Stored {
  private final Roster roster;
  private final PerMember<String> claims;

  public Claims(Roster roster) {
    this.roster = roster;
    claims = roster.perMember(member -> "");
  }

  /** As JSON; empty for a guest. */
  public String of(Member member) {
    return claims.of(member);
  }

  /** A resume may bring a token that has expired, so it changes nothing that is known. */
  @Override
  public void connected(Member member, Link link, Join join) {
    if (!join.resume() || of(member).isEmpty()) {
      claims.set(member, join.claims());
    }
  }

  public long heapBytes() {
    return roster.sum(member -> of(member).length());
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    roster.members().forEach(member -> out.writeString(of(member)));
  }

  @Override
  public void readFrom(WireReader in, double now) {
    roster.members().forEach(member -> claims.set(member, in.readString()));
  }
}
