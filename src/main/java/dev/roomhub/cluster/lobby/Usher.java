package dev.roomhub.cluster.lobby;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import com.hazelcast.map.IMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/**
 * Picks a room for someone who drops in: the fullest public one with space. A new room takes a
 * moment to be listed, so its code is agreed on through the cluster first, and all who arrive in
 * that moment meet in it.
 */
public final class Usher {
  /** Well over the time that a room needs to get on the list. */
  private static final long OPENING_MS = 5_000;

  /** {@code opening}: the room may not be there yet, and is then to be made. */
  public record Choice(String code, boolean opening) {}

  private final RoomList list;
  private final IMap<String, String> openings;

  public Usher(HazelcastInstance hazelcast, RoomList list) {
    this.list = list;
    openings = hazelcast.getMap("roomhub.openings");
  }

  /**
   * The room for one visitor.
   *
   * @param passed rooms that have turned this visitor away, or have ended
   * @param spare the code for a new room
   */
  public CompletionStage<Choice> choose(String game, Set<String> passed, String spare) {
    return list.askWithIdle(game)
        .thenCompose(
            rows ->
                rows.stream()
                    .filter(row -> !row.full() && !passed.contains(row.code()))
                    .findFirst()
                    .map(row -> CompletableFuture.completedStage(new Choice(row.code(), false)))
                    .orElseGet(() -> opening(game, passed, spare)));
  }

  private CompletionStage<Choice> opening(String game, Set<String> passed, String spare) {
    return openings
        .submitToKey(game, new Open(passed.toArray(String[]::new), spare))
        .thenApply(code -> new Choice(code, true));
  }

  /** Answers with the game's newest room, unless that is of no use: then the spare becomes it. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Open(String[] passed, String spare)
      implements EntryProcessor<String, String, String> {
    @Override
    public String process(Map.Entry<String, String> slot) {
      String newest = slot.getValue();
      if (newest != null && !Arrays.asList(passed).contains(newest)) {
        return newest;
      }
      ((ExtendedMapEntry<String, String>) slot).setValue(spare, OPENING_MS, TimeUnit.MILLISECONDS);
      return spare;
    }
  }
}
