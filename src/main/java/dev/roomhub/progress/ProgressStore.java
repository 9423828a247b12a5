package dev.roomhub.progress;

import dev.roomhub.state.ObjectValue;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Profiles and boards in the database. Any thread may call, and no call blocks. Futures complete on
 * another thread, or fail there within seconds. A call that failed may still have taken effect.
 */
public interface ProgressStore {
  /** Empty at first. It waits for no writer. */
  CompletableFuture<ObjectValue> profile(String namespace, String person);

  /**
   * A page's own write: applies each {@link MergePatch} in order, all or none. Gives the bytes that
   * the profile then takes on disk. Fails with {@link NotStored} where trying again would not help.
   */
  CompletableFuture<Integer> patch(String namespace, String person, List<ObjectValue> patches);

  /** All that a refereed room asks, in one transaction. It is safe to repeat. */
  CompletableFuture<Sync.Answer> sync(Sync sync);

  /**
   * Tells of each person whose lease that room holds and who is wanted elsewhere, within about a
   * tenth of a second, and again for as long as that lasts. Returns what ends the watch.
   */
  Runnable watch(String room, Consumer<String> wanted);

  /** A board that nobody has scored on is empty. It waits for no writer. */
  CompletableFuture<BoardView> board(BoardQuery query);

  /**
   * Moves a guest's profile, saves and board rows of one namespace to a user who has none of any
   * there. It writes nothing, and waits for no writer, if there is nothing to move.
   */
  CompletableFuture<?> adopt(String namespace, String guest, String user);
}
