package dev.roomhub.saves;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.progress.Board;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.saves.boards.BoardRow;
import dev.roomhub.saves.boards.Ranking;
import dev.roomhub.saves.boards.RankingRows;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.state.Value;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** All that is stored about one person, as JSON. */
record Export(Connection connection, String person) {
  private static final String SAVES =
      "SELECT * FROM roomhub_saves WHERE owner = ? AND data IS NOT NULL ORDER BY namespace, slot";

  private static final String PROFILES =
      "SELECT * FROM roomhub_profiles WHERE person = ? ORDER BY namespace";

  /** Empty if there is nothing. */
  Optional<String> json() throws SQLException {
    List<ObjectNode> saves = Sql.list(connection, SAVES, Export::save, person);
    List<ObjectNode> profiles = Sql.list(connection, PROFILES, Export::profile, person);
    List<ObjectNode> rows = new ArrayList<>();
    for (Ranking ranking : Ranking.allWith(connection, person)) {
      new RankingRows(connection, ranking).of(person).ifPresent(row -> rows.add(row(ranking, row)));
    }
    if (saves.isEmpty() && profiles.isEmpty() && rows.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode all = Json.MAPPER.createObjectNode().put("id", person);
    all.putArray("saves").addAll(saves);
    all.putArray("profiles").addAll(profiles);
    all.putArray("boardRows").addAll(rows);
    return Optional.of(all.toPrettyString());
  }

  private static ObjectNode save(ResultSet row) throws SQLException {
    return of(row.getString("namespace"))
        .put("slot", row.getString("slot"))
        .put("version", row.getString("version"))
        .set("data", Json.parse(row.getString("data")));
  }

  private static ObjectNode profile(ResultSet row) throws SQLException {
    return of(row.getString("namespace")).set("data", Json.parse(row.getString("data")));
  }

  private static ObjectNode row(Ranking ranking, BoardRow row) {
    Board board = ranking.period().board();
    ObjectNode json =
        of(ranking.namespace()).put("board", board.name()).put("keep", word(board.keep()));
    if (board.reset() != Board.Reset.NEVER) {
      json.put("reset", word(board.reset())).put("periodStart", time(ranking.period().startsAt()));
    }
    JsonNode value = Json.toNode(new Value.Num(ranking.valueAt(row.place())));
    json.put("name", row.name()).set("value", value);
    return json.put("reachedAt", time(row.place().reachedAt()))
        .put("scoredAt", time(row.scoredAt()));
  }

  private static ObjectNode of(String namespace) {
    return Json.MAPPER.createObjectNode().put("namespace", namespace);
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String time(long at) {
    return Instant.ofEpochMilli(at).toString();
  }
}
