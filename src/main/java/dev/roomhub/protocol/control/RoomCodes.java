package dev.roomhub.protocol.control;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Limits;
import java.util.HexFormat;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Room codes, which leave out I, O, 0 and 1 because people mistake them for each other. */
public final class RoomCodes {
  private static final String ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
  private static final Pattern CODE = Pattern.compile("[" + ALPHABET + "]{4,8}");

  private RoomCodes() {}

  public static String random(RandomGenerator random) {
    StringBuilder code = new StringBuilder();
    random.ints(6, 0, ALPHABET.length()).forEach(i -> code.append(ALPHABET.charAt(i)));
    return code.toString();
  }

  /** Longer than those that are drawn at random, so it is none of them. */
  static String ofKey(Spec spec, String key) {
    if (key.isEmpty() || key.codePointCount(0, key.length()) > Limits.KEY_CHARACTERS) {
      throw new Refusal(CloseCode.BAD_CODE, "A room's key has 1 to 256 characters.");
    }
    // Neither label can hold a line break. Versions share the room, which reopens for the newer.
    String digest = Digests.of("room of " + spec.namespace() + "\n" + spec.slot() + "\n" + key, 16);
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < 16; i += 2) {
      code.append(ALPHABET.charAt(HexFormat.fromHexDigits(digest, i, i + 2) % ALPHABET.length()));
    }
    return code.toString();
  }

  static String checked(String code) {
    if (!CODE.matcher(code).matches()) {
      throw new Refusal(
          CloseCode.BAD_CODE, "A room code has 4 to 8 letters and digits, and no I, O, 0 or 1.");
    }
    return code;
  }
}
