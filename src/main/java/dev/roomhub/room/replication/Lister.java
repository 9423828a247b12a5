package dev.roomhub.room.replication;

import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the room's row in the room list up to date. */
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
  private final Match match;
  private final Idleness idleness;
  private final RoomList list;
  private @Nullable Listing listed;

  public Lister(
      String code,
      Spec spec,
      Roster roster,
      Readers readers,
      Authority authority,
      Match match,
      Idleness idleness,
      RoomList list) {
    this.code = code;
    this.spec = spec;
    this.roster = roster;
    this.readers = readers;
    this.authority = authority;
    this.match = match;
    this.idleness = idleness;
    this.list = list;
  }

  void update(double now) {
    show(listing(now));
  }

  void unlist() {
    show(null);
  }

  private void show(@Nullable Listing listing) {
    if (!Objects.equals(listing, listed)) {
      listed = listing;
      list.list(listing);
    }
  }

  private @Nullable Listing listing(double now) {
    List<Member> present = roster.present();
    boolean idle = !idleness.isFresh(now);
    if (present.isEmpty() || roster.isPrivate() || roster.isAlone() || (idle && !spec.dropIn())) {
      return null;
    }
    // Rules that run on no page leave the row to the player who has been here longest.
    Member host = Objects.requireNonNullElse(authority.host(), present.get(0));
    return new Listing(
        code,
        spec.key(),
        host.name(),
        present.size(),
        roster.members().size() - present.size(),
        spec.max(),
        match.phase() == Match.Phase.PLAYING,
        match.number(),
        host.rtt(),
        readers.all().stream().anyMatch(reader -> reader.div() > 1),
        idle);
  }
}
