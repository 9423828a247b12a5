package dev.roomhub.saves.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a URL in PostgreSQL's own form, which hosts hand out, into the JDBC driver's. */
final class PostgresUri {
  static final String FORM = "postgres://USER:PASSWORD@HOST:PORT/DATABASE";

  private static final Pattern SCHEME = Pattern.compile("(?i)postgres(ql)?://");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^@/?]*)"
              + "(?:/(?<database>[^@/?]*))?(?:\\?(?<query>.*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?");
  private static final int MAX_PORT = 65_535;

  private PostgresUri() {}

  static boolean isOne(String url) {
    return SCHEME.matcher(url).lookingAt();
  }

  static DatabaseUrl parse(String url) {
    Matcher parts = PARTS.matcher(SCHEME.matcher(url).replaceFirst(""));
    if (!parts.matches()) {
      throw malformed();
    }
    Map<String, String> parameters = new HashMap<>();
    for (String name : new String[] {"user", "password"}) {
      String value = parts.group(name);
      if (value != null && !value.isEmpty()) {
        parameters.put(name, decode(value));
      }
    }
    String query = parts.group("query");
    if (query != null) {
      for (String parameter : query.split("&", -1)) {
        add(parameter, parameters);
      }
    }
    String hosts = parts.group("hosts");
    for (String host : hosts.split(",", -1)) {
      check(host);
    }
    String database = parts.group("database");
    String path = database == null ? "" : URLEncoder.encode(decode(database), UTF_8);
    return new DatabaseUrl("jdbc:postgresql://" + hosts + "/" + path, parameters, null);
  }

  private static void check(String host) {
    if (host.isEmpty() || host.startsWith("%")) {
      throw needsHost();
    }
    Matcher parts = HOST.matcher(host);
    if (!parts.matches()) {
      throw malformed();
    }
    String port = parts.group("port");
    if (port != null && (Integer.parseInt(port) < 1 || Integer.parseInt(port) > MAX_PORT)) {
      throw malformed();
    }
  }

  private static void add(String parameter, Map<String, String> parameters) {
    String[] pair = parameter.split("=", 2);
    String name = pair[0];
    // A password with a bare question mark has then been cut, and its start would show as the port.
    if (parameter.contains("@") && !name.equals("user") && !name.equals("password")) {
      throw malformed();
    }
    String value = pair.length == 2 ? decode(pair[1]) : "";
    switch (name) {
      case "" -> {}
      case "host", "hostaddr", "port", "dbname" -> throw needsHost();
      case "application_name" -> parameters.put("ApplicationName", value);
      case "channel_binding" -> parameters.put("channelBinding", value);
      case "connect_timeout" -> parameters.put("connectTimeout", value);
      case "sslnegotiation" -> parameters.put("sslNegotiation", value);
      case "target_session_attrs" ->
          parameters.put("targetServerType", value.equals("any") ? "any" : "primary");
      // To the driver, ssl=true means verify-full.
      case "ssl" ->
          parameters.putIfAbsent("sslmode", value.matches("false|0") ? "disable" : "require");
      case "sslmode" -> parameters.put(name, value.equals("no-verify") ? "require" : value);
      case "sslrootcert" -> {
        if (value.equals("system")) {
          parameters.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
          parameters.putIfAbsent("sslmode", "verify-full");
        } else {
          parameters.put(name, value);
        }
      }
      default -> parameters.put(name, value);
    }
  }

  /** Unlike in a JDBC URL, a plus is no space. */
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static DatabaseException needsHost() {
    return new DatabaseException(
        "The database URL must name its server as in " + FORM + ", not by a parameter or a socket");
  }

  private static DatabaseException malformed() {
    return new DatabaseException(
        "The database URL must look like "
            + FORM
            + ". In the password, write / as %2F, ? as %3F and % as %25");
  }
}
