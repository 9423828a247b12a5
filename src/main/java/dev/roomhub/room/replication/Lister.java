package dev.roomhub.room.replication;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.QuickMatch;
import dev.roomhub.room.match.Setup;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.Leadership;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the room's row in the room list up to date, and says what it has for a quick match. */
public final class Lister {
  /** Takes a changed row; null takes the room off the list. */
  public interface RoomList {
    void list(@Nullable Listing listing);
  }

  private final String code;
  private final Spec spec;
  private final Roster roster;
  private final Readers readers;
  private final Authority authority;
  private final Leadership leadership;
  private final Match match;
  private final Setup setup;
  private final QuickMatch quick;
  private final Idleness idleness;
  private final RoomList list;
  private @Nullable Listing listed;

  public Lister(
      String code,
      Spec spec,
      Roster roster,
      Readers readers,
      Authority authority,
      Leadership leadership,
      Match match,
      Setup setup,
      QuickMatch quick,
      Idleness idleness,
      RoomList list) {
    this.code = code;
    this.spec = spec;
    this.roster = roster;
    this.readers = readers;
    this.authority = authority;
    this.leadership = leadership;
    this.match = match;
    this.setup = setup;
    this.quick = quick;
    this.idleness = idleness;
    this.list = list;
  }

  void update(double now) {
    show(listing(now));
  }

  /** Updates the row if it may have changed without news to the pages, which is cheap to tell. */
  void review(double now) {
    Member host = hostOrLeader();
    boolean holds =
        listed != null
            && host != null
            && listed.ping() == host.rtt()
            && listed.slowed() == readers.anySlowed()
            && listed.idle() == !idleness.isFresh(now);
    if (!holds) {
      update(now);
    }
  }

  void unlist() {
    show(null);
  }

  /** Unlike the row it waits for no frame or checkpoint, since places are counted by it. */
  @Nullable Vacancy vacancy(int waitingJoins, double now) {
    int places = quick.freePlaces() - waitingJoins;
    if (places <= 0 || roster.isPrivate() || !idleness.isFresh(now) || peoplePresent() == 0) {
      return null;
    }
    return new Vacancy(spec, places, match.phase() == Match.Phase.PLAYING, setup.settings());
  }

  private int peoplePresent() {
    return (int) roster.sum(member -> member.isAway() || member.isBot() ? 0 : 1);
  }

  private @Nullable Member hostOrLeader() {
    return authority.isReferee() ? leadership.leader() : authority.host();
  }

  private void show(@Nullable Listing listing) {
    if (!Objects.equals(listing, listed)) {
      listed = listing;
      list.list(listing);
    }
  }

  private @Nullable Listing listing(double now) {
    Member host = hostOrLeader();
    int present = peoplePresent();
    boolean idle = !idleness.isFresh(now);
    if (host == null
        || present == 0
        || roster.isPrivate()
        || roster.isAlone()
        || (idle && !spec.dropIn())) {
      return null;
    }
    return new Listing(
        code,
        spec.key(),
        host.name(),
        present,
        roster.people().size() - present,
        spec.max(),
        match.phase() == Match.Phase.PLAYING,
        match.number(),
        host.rtt(),
        readers.anySlowed(),
        idle,
        !match.takesNewcomers(),
        spec.settings().isEmpty() ? null : Json.toNode(setup.settings()).toString());
  }
}
