package dev.roomhub.protocol;

import dev.roomhub.state.Limits;
import java.util.regex.Pattern;

/** Players' names. */
final class Names {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

  /** Controls, half characters, and the marks that turn the text around a name back to front. */
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&\\S]");

  private Names() {}

  static String clean(String typed) {
    String name = visible(typed);
    if (name.codePointCount(0, name.length()) > Limits.NAME_CHARACTERS) {
      throw Refusal.overLimit("a name has at most " + Limits.NAME_CHARACTERS + " characters");
    }
    return name;
  }

  /** For a name that its bearer did not type here, and so cannot shorten. */
  static String cutToFit(String given) {
    String name = visible(given);
    int length = Math.min(Limits.NAME_CHARACTERS, name.codePointCount(0, name.length()));
    return name.substring(0, name.offsetByCodePoints(0, length)).strip();
  }

  private static String visible(String text) {
    return SPACES.matcher(UNSEEN.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }
}
