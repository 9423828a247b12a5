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
    String name = SPACES.matcher(UNSEEN.matcher(typed).replaceAll("")).replaceAll(" ").strip();
    if (name.codePointCount(0, name.length()) > Limits.NAME_CHARACTERS) {
      throw Refusal.overLimit("a name has at most " + Limits.NAME_CHARACTERS + " characters");
    }
    return name;
  }
}
