package dev.roomhub.room.replication;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A room's row in the room list.
 *
 * @param specKey equal for exactly those who could join
 * @param host the host's name, or with a referee the leader's
 * @param players how many are connected
 * @param away how many seats are held
 * @param ping that player's round trip in milliseconds, or 0 while unknown
 * @param slowed someone gets frames less often than normal
 * @param idle hidden from the list, and kept only for those who drop in
 * @param shut it takes no newcomers until its match is over
 * @param settings as JSON; null in a game that has none
 */
public record Listing(
    String code,
    String specKey,
    String host,
    int players,
    int away,
    int max,
    boolean started,
    int match,
    int ping,
    boolean slowed,
    boolean idle,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean shut,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String settings) {

  public boolean full() {
    return shut || players + away >= max;
  }
}
