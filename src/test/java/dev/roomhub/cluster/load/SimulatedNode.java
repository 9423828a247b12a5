package dev.roomhub.cluster.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A node of one loop around a real {@link RoomGate}, whose rooms cost what a test says. */
final class SimulatedNode {
  static final long STEP_MS = LoadWatch.EVERY_MS;
  static final long NEVER = Long.MAX_VALUE / 2;

  private static final double IDLE_CPU = 0.0001;

  /** The rest of a room's cost to its loop is in its sockets. */
  private static final double PART_IN_THE_ROOM = 0.4;

  /** Costs are in cores while it plays, which it does after {@code lobbyMs}. */
  record Game(Kind kind, double loopCpu, double rulesCpu, long lobbyMs, int playersInLobby) {
    static Game hosted(double cpu, long lobbyMs) {
      return new Game(Kind.hosted("hosted", 20), cpu, 0, lobbyMs, 1);
    }

    static Game refereed(double stepMs) {
      return new Game(Kind.refereed("heavy", true), 0.002, stepMs * 60 / 1000, 300, 1);
    }
  }

  private record Room(Game game, RoomMeter meter, long madeAt) {}

  final RoomGate gate = new RoomGate();
  final List<Long> admittedAfterMs = new ArrayList<>();
  final List<Long> refusedAfterMs = new ArrayList<>();

  /** Free ones, or a quota. */
  double cores = 1;

  /** What neighbours leave of a core. */
  double share = 1;

  /** By what a cold JVM multiplies costs, at each second. */
  DoubleUnaryOperator coldness = seconds -> 1;

  /** The most that was asked of the loop, a process or the cores. Over 1, frames are lost. */
  double worstDemand;

  private final Map<String, Room> rooms = new LinkedHashMap<>();
  private final Random random;
  private Forecast forecast = new Forecast(CpuUsage.NONE, List.of());
  private long now;
  private int codes;

  SimulatedNode(long seed) {
    random = new Random(seed);
  }

  int rooms() {
    return rooms.size();
  }

  void ask(Game game, int count) {
    for (int i = 0; i < count; i++) {
      String code = "room" + codes++;
      long askedAt = now;
      gate.ask(
          code,
          game.kind(),
          false,
          admitted -> {
            (admitted ? admittedAfterMs : refusedAfterMs).add(now - askedAt);
            if (admitted) {
              rooms.put(code, new Room(game, new RoomMeter(game.kind()), now));
            }
          });
    }
  }

  /** They ask at random times. */
  void ramp(Game game, int count, long ms) {
    int[] inStep = new int[(int) (ms / STEP_MS)];
    random.ints(count, 0, inStep.length).forEach(step -> inStep[step]++);
    for (int asking : inStep) {
      ask(game, asking);
      run(STEP_MS);
    }
  }

  void end(int count) {
    rooms.keySet().stream().limit(count).toList().forEach(rooms::remove);
  }

  void run(long ms) {
    for (long left = ms; left > 0; left -= STEP_MS) {
      step();
    }
  }

  /** The process stands still inside one room, and every tick is late. */
  void stall(long ms) {
    now += ms;
    rooms.values().iterator().next().meter().worked(ms * 1_000_000);
    gate.review(ms, new CpuUsage(1, 1, 1, 0, cores, 0, Map.of()), meters());
  }

  private void step() {
    now += STEP_MS;
    double noise = 0.95 + 0.1 * random.nextDouble();
    double loopCpu = 0;
    double rulesCpu = 0;
    double dearestRules = 0;
    int refereed = 0;
    for (Room room : rooms.values()) {
      Game game = room.game();
      boolean plays = now - room.madeAt() > game.lobbyMs();
      double loop = noise * coldness.applyAsDouble(now / 1e3) * (plays ? game.loopCpu() : IDLE_CPU);
      double rules = plays ? noise * game.rulesCpu() : 0;
      room.meter().see(plays ? 8 : game.playersInLobby(), plays ? 0 : Double.POSITIVE_INFINITY);
      room.meter().worked((long) (loop * PART_IN_THE_ROOM / share * STEP_MS * 1e6));
      room.meter().rulesWorked((long) (rules / share * STEP_MS * 1e6));
      loopCpu += loop;
      rulesCpu += rules;
      dearestRules = Math.max(dearestRules, rules);
      refereed += rules > 0 ? 1 : 0;
    }
    double inFullestProcess = Math.ceil((double) refereed / forecast.processesWorthHaving());
    double demand = Math.max(loopCpu, inFullestProcess * dearestRules) / share;
    worstDemand = Math.max(worstDemand, Math.max(demand, (loopCpu + rulesCpu) / cores));
    double loopTime = Math.min(1, loopCpu / share);
    var usage = new CpuUsage(1, loopTime, loopTime * share, rulesCpu, cores, 0, Map.of());
    forecast = gate.review(STEP_MS, usage, meters());
  }

  private Map<String, RoomMeter> meters() {
    Map<String, RoomMeter> meters = new HashMap<>();
    rooms.forEach((code, room) -> meters.put(code, room.meter()));
    return meters;
  }
}
