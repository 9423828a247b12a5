package dev.roomhub.saves.profiles;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.progress.NotStored;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** How far each room's entries have been dealt with. The caller holds the room's lock. */
final class Journals {
  /** Twice the entries that a room may have waiting, since it may go back to a checkpoint. */
  private static final int REMEMBERED_ENTRIES = 2 * 4096;

  private static final String READ = "SELECT applied, refused FROM roomhub_journals WHERE room = ?";

  record Position(long applied, Map<Long, NotStored.Reason> refused) {}

  private final String write;

  Journals(Dialect dialect) {
    write =
        """
        INSERT INTO roomhub_journals (room, applied, refused, written_at) VALUES (?, ?, ?, %s)
        ON CONFLICT (room) DO UPDATE
        SET applied = excluded.applied, refused = excluded.refused, written_at = excluded.written_at
        """
            .formatted(dialect.now);
  }

  Position read(Connection connection, String room) throws SQLException {
    return Sql.list(
            connection, READ, row -> new Position(row.getLong(1), parse(row.getString(2))), room)
        .stream()
        .findFirst()
        .orElse(new Position(0, Map.of()));
  }

  void write(Connection connection, String room, Position position) throws SQLException {
    ObjectNode recent = Json.MAPPER.createObjectNode();
    position
        .refused()
        .forEach(
            (number, reason) -> {
              if (number > position.applied() - REMEMBERED_ENTRIES) {
                recent.put(number.toString(), reason.name());
              }
            });
    Sql.update(connection, write, room, position.applied(), recent.toString());
  }

  private static Map<Long, NotStored.Reason> parse(String json) {
    Map<Long, NotStored.Reason> refused = new HashMap<>();
    for (var field : Json.parse(json).properties()) {
      refused.put(
          Long.valueOf(field.getKey()), NotStored.Reason.valueOf(field.getValue().asText()));
    }
    return refused;
  }
}
