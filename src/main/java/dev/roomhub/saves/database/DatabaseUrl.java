package dev.roomhub.saves.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL with its parameters taken off, because libraries quote URLs in their errors and the
 * parameters hold the password.
 */
public record DatabaseUrl(
    String address, Map<String, String> parameters, @Nullable Path sqliteFile) {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final String JDBC_FORM =
      "jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET";

  /** Takes a JDBC URL, or one in PostgreSQL's own form. */
  public static DatabaseUrl parse(String given) {
    // Docker's --env-file passes quotes on.
    String url = given.strip().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2").strip();
    if (PostgresUri.isOne(url)) {
      return PostgresUri.parse(url);
    }
    String[] parts = url.split("\\?", 2);
    String address = parts[0];
    Map<String, String> parameters = parts.length == 2 ? parameters(parts[1]) : Map.of();
    if (address.startsWith(SQLITE)) {
      String file = address.substring(SQLITE.length()).replaceFirst("^file:", "");
      if (file.isEmpty() || file.startsWith(":")) {
        throw new DatabaseException("An SQLite URL must name a file, as in jdbc:sqlite:saves.db");
      }
      Path path = Path.of(file).toAbsolutePath().normalize();
      return new DatabaseUrl(SQLITE + path, parameters, path);
    }
    if (!address.matches("jdbc:postgresql:(//[\\w.,\\[\\]-]*(:[\\w.,:\\[\\]-]+)?/)?[^/@;&=]*")) {
      throw new DatabaseException(
          "The database must be PostgreSQL or SQLite, with a URL like %s, %s or jdbc:sqlite:FILE"
              .formatted(PostgresUri.FORM, JDBC_FORM));
    }
    return new DatabaseUrl(address, parameters, null);
  }

  private static Map<String, String> parameters(String query) {
    Map<String, String> parameters = new HashMap<>();
    for (String parameter : query.split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      try {
        parameters.put(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
      } catch (IllegalArgumentException e) {
        throw new DatabaseException("In the database URL's parameters, write % as %25");
      }
    }
    return parameters;
  }

  @Override
  public String toString() {
    return address;
  }
}
