package dev.roomhub.saves.profiles;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.saves.database.StorageUsage;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Some persons' profiles within one transaction: read once, changed in memory, written once. */
public final class ProfileRows {
  private static final String SELECT = "SELECT person, data, bytes FROM roomhub_profiles";

  private static final String WRITE =
      """
      INSERT INTO roomhub_profiles (namespace, person, data, bytes) VALUES (?, ?, ?, ?)
      ON CONFLICT (person, namespace) DO UPDATE SET data = excluded.data, bytes = excluded.bytes
      """;

  private static final String DELETE =
      "DELETE FROM roomhub_profiles WHERE namespace = ? AND person = ?";

  /** UTF-8 has no form for these, so they become the replacement character, as on the wire. */
  private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");

  private record Row(ObjectValue profile, int bytes) {
    static final Row NONE = new Row(ObjectValue.EMPTY, 0);

    long counted() {
      return bytes == 0 ? 0 : StorageUsage.ROW_BYTES + bytes;
    }
  }

  private final Connection connection;
  private final String namespace;
  private final Map<String, Row> stored = new HashMap<>();
  private final Map<String, ObjectValue> changed = new HashMap<>();

  public ProfileRows(Connection connection, String namespace, Collection<String> persons)
      throws SQLException {
    this.connection = connection;
    this.namespace = namespace;
    Sql.Row<Map.Entry<String, Row>> reader =
        row -> Map.entry(row.getString(1), new Row(parse(row.getString(2)), row.getInt(3)));
    Sql.ofPersons(connection, SELECT, reader, namespace, persons)
        .forEach(row -> stored.put(row.getKey(), row.getValue()));
  }

  static boolean exists(Connection connection, String namespace, String person)
      throws SQLException {
    String sql = "SELECT count(*) FROM roomhub_profiles WHERE namespace = ? AND person = ?";
    return Sql.number(connection, sql, namespace, person) > 0;
  }

  /** To a person who has none. */
  static void move(Connection connection, String namespace, String from, String to)
      throws SQLException {
    String sql = "UPDATE roomhub_profiles SET person = ? WHERE namespace = ? AND person = ?";
    Sql.update(connection, sql, to, namespace, from);
  }

  public ObjectValue get(String person) {
    return changed.getOrDefault(person, row(person).profile());
  }

  public void put(String person, ObjectValue profile) {
    changed.put(person, profile);
  }

  /** Of its JSON as last read or written. */
  public int bytes(String person) {
    return row(person).bytes();
  }

  /** Writes those that differ. Gives the bytes by which the {@link StorageUsage} has grown. */
  public long write() throws SQLException {
    List<Object[]> written = new ArrayList<>();
    List<Object[]> deleted = new ArrayList<>();
    long grown = 0;
    for (Map.Entry<String, ObjectValue> change : changed.entrySet()) {
      String person = change.getKey();
      ObjectValue profile = change.getValue();
      Row before = row(person);
      if (profile.equals(before.profile())) {
        continue;
      }
      Row after = Row.NONE;
      if (profile.size() == 0) {
        deleted.add(new Object[] {namespace, person});
      } else {
        String json = text(profile);
        after = new Row(profile, json.getBytes(UTF_8).length);
        written.add(new Object[] {namespace, person, json, after.bytes()});
      }
      stored.put(person, after);
      grown += after.counted() - before.counted();
    }
    Sql.updateEach(connection, WRITE, written);
    Sql.updateEach(connection, DELETE, deleted);
    return grown;
  }

  private Row row(String person) {
    return stored.getOrDefault(person, Row.NONE);
  }

  private static ObjectValue parse(String json) {
    return (ObjectValue) Json.toValue(Json.parse(json));
  }

  private static String text(ObjectValue profile) {
    return HALF_CHARACTER.matcher(Json.toNode(profile).toString()).replaceAll("\uFFFD");
  }
}
