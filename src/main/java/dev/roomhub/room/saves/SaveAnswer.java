package dev.roomhub.room.saves;

import org.jspecify.annotations.Nullable;

/** How a {@link SaveRequest} went. */
public sealed interface SaveAnswer {
  record Peeked(boolean found) implements SaveAnswer {}

  /** {@code json} and {@code version} are null when there is no save. */
  record Claimed(long claim, @Nullable String json, @Nullable String version)
      implements SaveAnswer {}

  record Written() implements SaveAnswer {}

  /** A newer claim has the save. */
  record Superseded() implements SaveAnswer {}

  /** The database could not be used; a player can read the reason. */
  record Failed(String reason) implements SaveAnswer {}
}
