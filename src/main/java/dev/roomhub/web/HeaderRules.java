package dev.roomhub.web;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A game's {@code _headers} file, as Netlify and Cloudflare Pages have it: a path, and under it the
 * headers of the files that match.
 *
 * @param ignored the numbers of the first lines that have no effect
 */
record HeaderRules(List<Rule> rules, List<Integer> ignored) {
  static final String FILE = "_headers";
  static final int MAX_BYTES = 64 * 1024;
  static final int MAX_RULES = 100;
  static final HeaderRules NONE = new HeaderRules(List.of(), List.of());

  /**
   * All games share one origin, so these are only headers that bind the one file they come with.
   */
  private static final Map<String, Set<String>> ALLOWED =
      Map.of(
          "cross-origin-opener-policy",
          Set.of("same-origin", "same-origin-allow-popups", "noopener-allow-popups", "unsafe-none"),
          "cross-origin-embedder-policy",
          Set.of("require-corp", "credentialless", "unsafe-none"),
          "cross-origin-resource-policy",
          Set.of("same-origin", "same-site", "cross-origin"));

  private static final int MAX_IGNORED = 10;
  private static final Pattern PATH = Pattern.compile("/.*|\\*.*|https?://.*");
  private static final Pattern WILDCARD = Pattern.compile("\\*|(?<=/):[A-Za-z]\\w*(?=/|$)");

  /** Without a value it takes the header away again. */
  record Rule(Pattern path, String header, @Nullable String value) {}

  static HeaderRules parse(String text) {
    List<Rule> rules = new ArrayList<>();
    List<Integer> ignored = new ArrayList<>();
    Pattern path = null;
    int number = 0;
    for (String written : text.replace("\uFEFF", "").lines().toList()) {
      number++;
      String line = written.strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      boolean counts;
      if (PATH.matcher(line).matches()) {
        path = pathOf(line);
        counts = path != null;
      } else {
        Rule rule = path == null ? null : ruleOf(path, line.toLowerCase(Locale.ROOT));
        counts = rule != null && rules.size() < MAX_RULES && rules.add(rule);
      }
      if (!counts && ignored.size() < MAX_IGNORED) {
        ignored.add(number);
      }
    }
    return new HeaderRules(List.copyOf(rules), List.copyOf(ignored));
  }

  /** Null for a whole address, or for several stars, whose matching a long path could make slow. */
  private static @Nullable Pattern pathOf(String line) {
    if (line.startsWith("http") || line.indexOf('*') != line.lastIndexOf('*')) {
      return null;
    }
    StringBuilder regex = new StringBuilder();
    Matcher wildcard = WILDCARD.matcher(line);
    int from = 0;
    while (wildcard.find()) {
      regex.append(Pattern.quote(line.substring(from, wildcard.start())));
      regex.append(wildcard.group().equals("*") ? ".*" : "[^/]++");
      from = wildcard.end();
    }
    return Pattern.compile(regex + Pattern.quote(line.substring(from)), Pattern.DOTALL);
  }

  private static @Nullable Rule ruleOf(Pattern path, String line) {
    if (line.startsWith("!")) {
      String header = line.substring(1).strip();
      return ALLOWED.containsKey(header) ? new Rule(path, header, null) : null;
    }
    String[] parts = line.split(":", 2);
    String header = parts[0].strip();
    String value = parts.length == 2 ? parts[1].strip() : "";
    return ALLOWED.getOrDefault(header, Set.of()).contains(value)
        ? new Rule(path, header, value)
        : null;
  }

  /**
   * For a path in the game's folder. A later rule wins, and a page also goes by its folder's path.
   */
  Map<String, String> of(String file) {
    String path = "/" + file;
    String folder = path.replaceFirst("/index\\.html$", "/");
    Map<String, String> headers = new HashMap<>();
    for (Rule rule : rules) {
      if (rule.path().matcher(path).matches() || rule.path().matcher(folder).matches()) {
        headers.compute(rule.header(), (header, before) -> rule.value());
      }
    }
    return headers;
  }
}
