package dev.roomhub.cluster.lobby;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Holds {@link RoomPicker}'s entry processor. Hazelcast sends it as {@code Usher$Open}, so these
 * names and its fields must stay for a rolling upgrade.
 */
final class Usher {
  /** Well over the time that a room needs to get on the list. */
  private static final long OPENING_MS = 5_000;

  private Usher() {}

  /** Answers with the game's newest room, unless that is of no use: then the spare becomes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Open(String[] passed, String spare) implements EntryProcessor<String, String, String> {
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
