package dev.roomhub.referee;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * An error of a game's, or a line that it printed.
 *
 * @param level error, warn or log
 * @param thrown false for a line of its console
 * @param file in the game's folder; empty when none is to blame
 */
public record Report(String level, boolean thrown, String text, String file, int line) {
  static Report error(String text) {
    return new Report("error", true, text, "", 0);
  }

  static Report from(JsonNode node) {
    return new Report(
        node.path("level").asText(),
        node.path("thrown").asBoolean(),
        node.path("text").asText(),
        node.path("file").asText(),
        node.path("line").asInt());
  }

  String place(String game) {
    return game + "/" + (file.isEmpty() ? GameFolder.ENTRY : file + ":" + line);
  }

  /** On one line, since a player's text may be part of it. */
  String describe(String game) {
    return (place(game) + ": " + text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
  }
}
