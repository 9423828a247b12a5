package dev.roomhub.room.saves;

import org.jspecify.annotations.Nullable;

/** What a room asks of the database of saves. */
public sealed interface SaveRequest {
  Key key();

  /** Whose save, in which game. */
  record Key(String namespace, String slot, String person) {}

  /** Reads the save and changes nothing. */
  record Peek(Key key) implements SaveRequest {}

  /** Takes the save over from every older claim, and reads it. */
  record Claim(Key key) implements SaveRequest {}

  /** Writes under a claim; a null {@code json} deletes. */
  record Write(Key key, long claim, @Nullable String json, String version) implements SaveRequest {}
}
