package dev.roomhub.room.sources;

import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.PlayerFields;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.state.ObjectValue;

/** Each player's own fields, for the present match. */
public final class PlayerSources implements MemberListener, Roster.StoredPerMember {
  private final PlayerFields declared;
  private final Roster roster;
  private final double frameMs;
  private final PerMember<Source> sources;
  private long readied;

  public PlayerSources(PlayerFields declared, Roster roster, double frameMs) {
    this.declared = declared;
    this.roster = roster;
    this.frameMs = frameMs;
    sources = roster.perMember(member -> new Source(member.number(), declared.initial()));
  }

  public Source of(Member member) {
    return sources.of(member);
  }

  /** What a change makes of a player's fields, within their rules. Nothing takes effect yet. */
  public ObjectValue decode(Member member, Write.Change change) {
    return declared.conform(of(member).decode(change));
  }

  public void write(Member member, Write.Change change, ObjectValue fields, double now) {
    Source source = of(member);
    readied += change.ready() && !source.latest().ready() ? 1 : 0;
    source.write(change, fields, now);
  }

  /** Rises whenever a player's starting values come in. */
  public long readied() {
    return readied;
  }

  public void clear() {
    roster.members().forEach(sources::reset);
  }

  public long heapBytes() {
    return roster.sum(member -> of(member).heapBytes());
  }

  @Override
  public void dropped(Member member) {
    of(member).comeToRest(frameMs);
  }

  @Override
  public void writeTo(WireWriter out, Member member) {
    of(member).writeTo(out);
  }

  @Override
  public void readFrom(WireReader in, Member member) {
    sources.set(member, Source.read(member.number(), in));
  }
}
