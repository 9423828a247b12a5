package dev.roomhub.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * The name that strangers see for a signed-in player. Providers fill in an e-mail address or a
 * phone number where a user gave no name, and the player cannot change it here.
 */
final class DisplayName {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

  /** What takes no room of its own on screen, and so would hide an address only from a pattern. */
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{M}\\x{115F}\\x{1160}&&\\S]");

  private static final Pattern SPELLED_AT = Pattern.compile("(?i)[(\\[]at[)\\]]|%40");

  /** With a space beside the @ it takes a dotted domain, which leaves "Ann @ann" a name. */
  private static final Pattern ADDRESS =
      Pattern.compile("[^ (\\[<@](@[\\p{L}\\p{N}\\[]| ?@ ?[\\p{L}\\p{N}-]++[.。]\\p{L})");

  /** Seven digits, or ten where they continue a word, as the shorter ones of a gamer's tag do. */
  private static final Pattern PHONE_NUMBER =
      Pattern.compile(
          "(?<![\\p{L}\\p{Nd}_])(\\p{Nd}[ ()./\\p{Pd}]{0,3}){7}|(\\p{Nd}[ ()./\\p{Pd}]{0,3}){10}");

  private static final Pattern GIVEN_NAME = Pattern.compile("\\p{Lu}\\p{Ll}+");

  private DisplayName() {}

  /** Not yet cut to length. Empty if the claim holds nothing that may be shown. */
  static String from(JsonNode claims, String claim) {
    JsonNode value =
        claims.has(claim) ? claims.get(claim) : claims.at("/" + claim.replace('.', '/'));
    if (!value.isTextual()) {
      return "";
    }
    String seen = asSeen(value.textValue());
    boolean isPrivate =
        ADDRESS.matcher(seen).find()
            || PHONE_NUMBER.matcher(seen).find()
            || isLocalPart(seen, claims);
    return isPrivate ? "" : value.textValue();
  }

  /** "Ann" is a name even if her address begins with it; "ann.lee" is most of the address. */
  private static boolean isLocalPart(String name, JsonNode claims) {
    return !GIVEN_NAME.matcher(name).matches() && beginsAnAddress(name + "@", claims);
  }

  private static boolean beginsAnAddress(String start, JsonNode node) {
    return node.isTextual()
        ? asSeen(node.textValue()).regionMatches(true, 0, start, 0, start.length())
        : node.valueStream().anyMatch(inner -> beginsAnAddress(start, inner));
  }

  private static String asSeen(String text) {
    String plain = UNSEEN.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)).replaceAll("");
    return SPELLED_AT.matcher(SPACES.matcher(plain).replaceAll(" ")).replaceAll("@").strip();
  }
}
