package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import java.util.Map;

/** Who in the lobby has a save, going by what each has asked since the last start. */
final class SavedGames {
  /** The names are stored. */
  enum Status {
    UNASKED,
    /** The member has asked, and the database has not said. */
    UNKNOWN,
    NONE,
    FOUND,
    /** The leader may continue it. */
    OFFERED
  }

  private final Roster roster;
  private final Changes changes;

  SavedGames(Roster roster, Changes changes) {
    this.roster = roster;
    this.changes = changes;
  }

  void peeking(Member member) {
    if (member.save == Status.UNASKED) {
      member.save = Status.UNKNOWN;
    }
  }

  void peeked(Member member, SaveAnswer answer, boolean offer) {
    Status status = Status.UNKNOWN;
    if (answer instanceof SaveAnswer.Peeked peeked) {
      boolean offered = offer || member.save == Status.OFFERED;
      status = !peeked.found() ? Status.NONE : offered ? Status.OFFERED : Status.FOUND;
    }
    if (status != member.save) {
      member.save = status;
      changes.news();
    }
  }

  /**
   * A match has begun, and may change any of them. Whoever could not be told still has not been.
   */
  void clear() {
    for (Member member : roster.members) {
      member.save = member.save == Status.UNKNOWN ? Status.UNKNOWN : Status.UNASKED;
    }
  }

  /** Adds its field to a room message. */
  void describe(ObjectNode room) {
    ArrayNode games = room.putArray("savedGames");
    for (Member member : roster.members) {
      if (!member.isAway() && (member.save == Status.FOUND || member.save == Status.OFFERED)) {
        games.addObject().put("id", member.id).put("offered", member.save == Status.OFFERED);
      }
    }
  }

  void writeTo(WireWriter out) {
    out.writeList(
        roster.members.stream().filter(member -> member.save != Status.UNASKED).toList(),
        member -> {
          out.writeUint(member.number);
          out.writeString(member.save.name());
        });
  }

  void readFrom(WireReader in) {
    for (var entry : in.readList(() -> Map.entry(in.readSmall(), in.readString()))) {
      Member member = roster.byNumber(entry.getKey());
      if (member != null) {
        member.save = Status.valueOf(entry.getValue());
      }
    }
  }
}
