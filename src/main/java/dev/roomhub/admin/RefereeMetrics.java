package dev.roomhub.admin;

import dev.roomhub.referee.GameStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/** The metrics of each refereed game, labelled with its folder's name. One thread at a time. */
final class RefereeMetrics {
  private static final String PREFIX = "roomhub.referee.";
  private static final String LABEL = "game";

  private final MeterRegistry registry;

  private final Map<String, GameStatus> byGame = new HashMap<>();

  RefereeMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  /** Call it before each scrape: games appear while the hub runs. */
  void update(List<GameStatus> statuses) {
    for (GameStatus status : statuses) {
      if (byGame.put(status.game(), status) == null) {
        register(status.game());
      }
    }
  }

  private void register(String game) {
    gauge(game, "rooms", "Rooms whose rules run on this node", GameStatus::rooms);
    gauge(game, "memory.bytes", "Resident memory of its processes", GameStatus::residentBytes);
    counter(game, "restarts", "Processes lost while they ran rooms", GameStatus::restarts);
    counter(game, "ended.rooms", "Rooms ended for a fault of the rules", GameStatus::endedRooms);
    counter(game, "errors", "Throws, each counted once in a room", GameStatus::errors);
    FunctionTimer.builder(
            PREFIX + "turn",
            this,
            all -> all.read(game, GameStatus::turns),
            all -> (double) all.read(game, GameStatus::turnMicros),
            TimeUnit.MICROSECONDS)
        .description("How long the rules took for the steps and actions due in a room")
        .tag(LABEL, game)
        .register(registry);
  }

  private void gauge(String game, String name, String help, ToLongFunction<GameStatus> field) {
    Gauge.builder(PREFIX + name, () -> read(game, field))
        .description(help)
        .tag(LABEL, game)
        .register(registry);
  }

  private void counter(String game, String name, String help, ToLongFunction<GameStatus> field) {
    FunctionCounter.builder(PREFIX + name, this, all -> (double) all.read(game, field))
        .description(help)
        .tag(LABEL, game)
        .register(registry);
  }

  private long read(String game, ToLongFunction<GameStatus> field) {
    return field.applyAsLong(Objects.requireNonNull(byGame.get(game)));
  }
}
