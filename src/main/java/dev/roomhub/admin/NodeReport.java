package dev.roomhub.admin;

import dev.roomhub.cluster.Node;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.referee.GameStatus;
import dev.roomhub.telemetry.Counters;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one node tells the monitor about itself. Counts run from its start; the page makes rates of
 * them. Nodes of other releases pass it on unread, so fields may be added freely.
 */
record NodeReport(
    String state,
    long uptimeMs,
    long heapBytes,
    long maxHeapBytes,
    double fullness,
    long sockets,
    long frames,
    long bytes,
    long ticks,
    long tickLateMicros,
    long failovers,
    long handovers,
    long slowed,
    long dropped,
    Map<String, Long> refusals,
    List<Node.RoomStatus> fullestRooms,
    int rooms,
    int players,
    List<LostNodes.Lost> lost,
    List<GameStatus> referees) {

  private static final int MAX_ROOMS = 25;
  private static final int MAX_GAMES = 100;

  private static final Comparator<Node.RoomStatus> FULLEST_FIRST =
      Comparator.comparingInt((Node.RoomStatus room) -> -room.players())
          .thenComparing(Node.RoomStatus::code);

  /** Sorts all of the node's rooms, so it is not for an event loop. */
  static NodeReport of(Node node, List<LostNodes.Lost> lost) {
    // Before the state, so that a node which has let rooms go is not said to be ready.
    List<Node.RoomStatus> rooms = node.rooms();
    Counters counters = node.counters();
    Map<String, Long> refusals = new LinkedHashMap<>();
    for (CloseCode cause : CloseCode.values()) {
      if (CloseCauses.isRefusal(cause)) {
        refusals.put(CloseCauses.label(cause), counters.closed(cause).sum());
      }
    }
    Runtime runtime = Runtime.getRuntime();
    return new NodeReport(
        node.draining() ? "draining" : node.ready() ? "ready" : "waiting",
        ManagementFactory.getRuntimeMXBean().getUptime(),
        runtime.totalMemory() - runtime.freeMemory(),
        runtime.maxMemory(),
        node.fullness(),
        counters.sockets.sum(),
        counters.framesOut.sum(),
        counters.bytesOut.sum(),
        counters.ticks.sum(),
        counters.tickLateMicros.sum(),
        counters.failovers.sum(),
        counters.handOvers.sum(),
        counters.slowedReaders.sum(),
        counters.closed(CloseCode.SLOW).sum(),
        refusals,
        rooms.stream().sorted(FULLEST_FIRST).limit(MAX_ROOMS).toList(),
        rooms.size(),
        rooms.stream().mapToInt(Node.RoomStatus::players).sum(),
        lost,
        node.referees().statuses().stream()
            .sorted(Comparator.comparingInt(GameStatus::rooms).reversed())
            .limit(MAX_GAMES)
            .toList());
  }
}
