package dev.roomhub.room.membership;

import java.util.List;

/** Players' colours, as #rrggbb so that a game can append an opacity. */
final class Colors {
  private static final List<String> FIRST =
      List.of(
          "#ff6b6b", "#4dabf7", "#ffd43b", "#51cf66", "#cc5de8", "#ff922b", "#3bc9db", "#f783ac",
          "#a9e34b", "#9775fa", "#38d9a9", "#d4a373");

  /** Steps of this angle never come back to a hue, and keep neighbours far apart. */
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  private Colors() {}

  static String of(int index) {
    if (index < FIRST.size()) {
      return FIRST.get(index);
    }
    StringBuilder color = new StringBuilder("#");
    for (int channel = 0; channel < 3; channel++) {
      double wave = StrictMath.cos(index * GOLDEN_ANGLE + channel * 2 * Math.PI / 3);
      color.append(Long.toHexString(Math.round(165 + 90 * wave)));
    }
    return color.toString();
  }
}
