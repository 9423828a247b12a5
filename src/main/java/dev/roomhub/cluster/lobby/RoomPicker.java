package dev.roomhub.cluster.lobby;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Picks a room for someone who drops in: the fullest public one with space. A new room takes a
 * moment to be listed, so its code is agreed on through the cluster first, and all who arrive in
 * that moment meet in it.
 */
public final class RoomPicker {

  /** {@code opening}: the room may not be there yet, and is then to be made. */
  public record Choice(String code, boolean opening) {}

  private final RoomList list;
  private final IMap<String, String> openings;

  public RoomPicker(HazelcastInstance hazelcast, RoomList list) {
    this.list = list;
    openings = hazelcast.getMap("roomhub.openings");
  }

  /**
   * The room for one player.
   *
   * @param passed rooms that have turned this player away, or have ended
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
        .submitToKey(game, new Usher.Open(passed.toArray(String[]::new), spare))
        .thenApply(code -> new Choice(code, true));
  }
}
