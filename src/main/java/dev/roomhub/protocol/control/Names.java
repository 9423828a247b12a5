package dev.roomhub.protocol.control;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Limits;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Players' names. */
public final class Names {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

  /** Controls, half characters, and the marks that turn the text around a name back to front. */
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&\\S]");

  /** What tells two names apart for a program but not for the eye: blanks, joiners and fillers. */
  private static final Pattern NO_DIFFERENCE =
      Pattern.compile("[\\s\\p{Z}\\p{Cf}\\x{34F}\\x{115F}\\x{1160}\\x{2800}\\x{FE00}-\\x{FE0F}]");

  private Names() {}

  /**
   * Equal for names that a reader would take for the same, and empty for one that shows nothing.
   */
  public static String look(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return NO_DIFFERENCE.matcher(plain).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** The name itself, or with the lowest number that sets it apart from these {@link #look}s. */
  public static String apartFrom(Set<String> looks, String name) {
    if (!looks.contains(look(name))) {
      return name;
    }
    // One stem serves all numbers of a length, so a thousand namesakes cost a thousand look-ups.
    for (int digits = 1, number = 2; ; digits++) {
      String stem = cut(name, Limits.NAME_CHARACTERS - 1 - digits);
      String stemLook = look(stem);
      for (; String.valueOf(number).length() == digits; number++) {
        if (!looks.contains(stemLook + number)) {
          return stem + " " + number;
        }
      }
    }
  }

  static String clean(String typed) {
    String name = visible(typed);
    if (name.codePointCount(0, name.length()) > Limits.NAME_CHARACTERS) {
      throw Refusal.overLimit("a name has at most " + Limits.NAME_CHARACTERS + " characters");
    }
    return name;
  }

  /** For a name that its bearer did not type here, and so cannot shorten. */
  static String cutToFit(String given) {
    return cut(given, Limits.NAME_CHARACTERS);
  }

  static String cut(String given, int characters) {
    String name = visible(given);
    int length = Math.min(characters, name.codePointCount(0, name.length()));
    return name.substring(0, name.offsetByCodePoints(0, length)).strip();
  }

  private static String visible(String text) {
    return SPACES.matcher(UNSEEN.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }
}
