package dev.roomhub.room.replication;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@link Reader} of each member who is connected, and the rate that each wants. */
public final class Readers implements MemberListener {
  private final Roster roster;
  private final double frameMs;
  private final PerMember<@Nullable Reader> byMember;
  private List<Reader> all = List.of();

  public Readers(Roster roster, double frameMs) {
    this.roster = roster;
    this.frameMs = frameMs;
    byMember = roster.perMember(member -> null);
  }

  /** In their members' join order. */
  List<Reader> all() {
    return all;
  }

  boolean anySlowed() {
    for (Reader reader : all) {
      if (reader.div() > 1) {
        return true;
      }
    }
    return false;
  }

  /** Those who get every {@code div}-th frame share one encoding, which all have to know. */
  boolean allTakeSplices(int div) {
    for (Reader reader : all) {
      if (reader.div() == div && !reader.takesSplices()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    byMember.set(member, new Reader(member, link, join));
    gather();
  }

  @Override
  public void dropped(Member member) {
    byMember.reset(member);
    gather();
  }

  private void gather() {
    all = roster.members().stream().map(byMember::of).filter(Objects::nonNull).toList();
  }

  /** The page asks for every {@code div}-th frame. It is answered now, or when its rate changes. */
  public void pageAsksFor(Member member, int div) {
    Reader reader = Objects.requireNonNull(byMember.of(member));
    reader.pageAsksFor(div);
    if (!reader.wantsOtherRate()) {
      tellRate(reader);
    }
  }

  /** The same from the length of its socket's queue. The slower of the two counts. */
  public void queueCallsFor(Member member, int div) {
    Objects.requireNonNull(byMember.of(member)).queueCallsFor(div);
  }

  void moveToWantedRate(Reader reader) {
    if (reader.wantsOtherRate()) {
      reader.takeWantedRate();
      tellRate(reader);
    }
  }

  private void tellRate(Reader reader) {
    double every = reader.div() * frameMs;
    reader
        .link()
        .send(Json.message("rate").put("div", reader.div()).put("every", every).toString());
  }
}
