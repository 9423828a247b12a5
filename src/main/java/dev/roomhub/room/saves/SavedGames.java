package dev.roomhub.room.saves;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.Stored;
import java.util.Map;

/** Who in the lobby has a save, going by what each has asked since the last start. */
public final class SavedGames implements Stored {
  /** The names are stored. */
  private enum Status {
    UNASKED,
    /** The member has asked, and the database has not said. */
    UNKNOWN,
    NONE,
    FOUND,
    /** The leader may continue it. */
    OFFERED
  }

  private final Roster roster;
  private final News news;
  private final PerMember<Status> statuses;

  public SavedGames(Roster roster, News news) {
    this.roster = roster;
    this.news = news;
    statuses = roster.perMember(member -> Status.UNASKED);
  }

  public boolean isOffered(Member member) {
    return statuses.of(member) == Status.OFFERED;
  }

  /** The member has asked whether they have a save, and has not been told. */
  public boolean isUnknown(Member member) {
    return statuses.of(member) == Status.UNKNOWN;
  }

  public void peeking(Member member) {
    if (statuses.of(member) == Status.UNASKED) {
      statuses.set(member, Status.UNKNOWN);
    }
  }

  public void peeked(Member member, SaveAnswer answer, boolean offer) {
    Status status = Status.UNKNOWN;
    if (answer instanceof SaveAnswer.Peeked peeked) {
      boolean offered = offer || isOffered(member);
      status = !peeked.found() ? Status.NONE : offered ? Status.OFFERED : Status.FOUND;
    }
    if (status != statuses.of(member)) {
      statuses.set(member, status);
      news.tellWithNextFrame();
    }
  }

  /**
   * A match has begun, and may change any of them. Whoever could not be told still has not been.
   */
  public void clear() {
    roster.members().stream().filter(member -> !isUnknown(member)).forEach(statuses::reset);
  }

  /** Adds its field to a room message. */
  public void describe(ObjectNode room) {
    ArrayNode games = room.putArray("savedGames");
    for (Member member : roster.members()) {
      if (!member.isAway() && (statuses.of(member) == Status.FOUND || isOffered(member))) {
        games.addObject().put("id", member.id()).put("offered", isOffered(member));
      }
    }
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeList(
        roster.members().stream().filter(member -> statuses.of(member) != Status.UNASKED).toList(),
        member -> {
          out.writeUint(member.number());
          out.writeString(statuses.of(member).name());
        });
  }

  @Override
  public void readFrom(WireReader in, double now) {
    for (var entry : in.readList(() -> Map.entry(in.readSmall(), in.readString()))) {
      Member member = roster.byNumber(entry.getKey());
      if (member != null) {
        statuses.set(member, Status.valueOf(entry.getValue()));
      }
    }
  }
}
