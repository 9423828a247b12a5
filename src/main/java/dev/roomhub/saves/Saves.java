package dev.roomhub.saves;

import dev.roomhub.saves.database.DatabaseException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Saved games. Any thread may call, and no call blocks.
 *
 * <p>Operations on one key run in the order in which they were asked. Futures complete on a
 * database thread, or fail there within seconds with a {@link DatabaseException}, or with {@link
 * StorageFull} for a claim or a write that does not fit.
 */
public interface Saves {
  /** Names a save. The person is whoever pressed Start or Continue. */
  record Key(String namespace, String slot, String person) {}

  /** A game's data, and the version of the game that wrote it. */
  record Saved(String json, String version) {}

  /** The right to write a save until a higher number is given out, and the save as it was then. */
  record Claim(long number, @Nullable Saved saved) {}

  enum Outcome {
    /** On disk. */
    WRITTEN,
    /** Refused, because a newer claim or epoch has taken the save over. */
    SUPERSEDED
  }

  /** The version of the game that wrote the save, or empty if there is no save. */
  CompletableFuture<Optional<String>> peek(Key key);

  /** Takes the save over for a Start or a Continue. The data stays until it is written over. */
  CompletableFuture<Claim> claim(Key key);

  /**
   * Replaces the save, or deletes it if {@code json} is null.
   *
   * @param epoch rises when the writing room moves, since its last node may still have a write
   *     queued
   */
  CompletableFuture<Outcome> write(
      Key key, long claim, long epoch, @Nullable String json, String version);
}
