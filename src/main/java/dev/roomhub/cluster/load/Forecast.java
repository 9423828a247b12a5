package dev.roomhub.cluster.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a node will need once the rooms that it has taken all play. Three things can run out: the
 * time of its event loops, that of one game's referee, and its cores.
 */
final class Forecast {
  /** The part of each that is given away. The rest is for joins, collections and busy moments. */
  static final double LIMIT = 0.85;

  /**
   * Play explains no more time than this, for each unit in a room itself and for each message.
   * Anything beyond is a neighbour's doing or a wave of joins, and to refuse would not mend it.
   */
  private static final double MOST_FOR_ROOM_TIME = 4;

  private static final double MOST_FOR_A_MESSAGE = 25e-6;

  /** A process also reads and writes its pipe, and collects on other threads. */
  private static final double MOST_FOR_RULES_TIME = 1.5;

  /**
   * A crowd gets two thirds of what seems free at a time, since costs do not grow in a straight
   * line.
   */
  private static final double CAUTION = 1.5;

  /** One room is no crowd, so many small games do not keep each other waiting. */
  private static final double FEAR_OF_A_FIRST_ROOM = 0.005;

  /**
   * Loops that need less of a core are never full: neighbours are to blame, and refusing would free
   * nothing. A handful of rooms get more, since they bear the whole cost of a cold JVM.
   */
  private static final double TRIFLE = 0.1;

  private static final double TRIFLE_FOR_A_HANDFUL = 0.3;
  private static final int HANDFUL = 8;

  /** A room that takes less of its loop does nothing but tick. */
  private static final double IDLE_ROOM = 0.0005;

  private static final double NEARLY = 0.8;
  private static final Kind ANY = Kind.hosted("", 20);

  private final Map<Kind, Tally> tallies = new HashMap<>();
  private final CpuUsage usage;
  private final double loopForRoomTime;
  private final double cpuForRoomTime;
  private final double cpuForRulesTime;

  private final double trifle;
  private double loopTime;
  private double cpu;
  private double doubtedLoopTime;
  private double doubtedCpu;

  Forecast(CpuUsage usage, Iterable<RoomMeter> rooms) {
    this.usage = usage;
    Map<Kind, List<RoomMeter>> byKind = new HashMap<>();
    double roomTime = 0;
    double rulesTime = 0;
    int active = 0;
    for (RoomMeter room : rooms) {
      byKind.computeIfAbsent(room.kind(), kind -> new ArrayList<>()).add(room);
      roomTime += room.loop();
      rulesTime += room.rules();
      active += room.loop() > IDLE_ROOM ? 1 : 0;
    }
    byKind.forEach((kind, alike) -> tallies.put(kind, new Tally(kind, alike)));
    trifle = (active <= HANDFUL ? TRIFLE_FOR_A_HANDFUL : TRIFLE) * Math.min(1, usage.cores());
    double explained = MOST_FOR_ROOM_TIME * roomTime + MOST_FOR_A_MESSAGE * usage.messages();
    loopForRoomTime = ratio(usage.loopTime(), roomTime, MOST_FOR_ROOM_TIME);
    cpuForRoomTime = ratio(usage.hubCpu(), roomTime, MOST_FOR_ROOM_TIME);
    cpuForRulesTime = ratio(usage.rulesCpu(), rulesTime, MOST_FOR_RULES_TIME);
    loopTime = Math.min(usage.loopTime(), explained);
    cpu = Math.min(usage.hubCpu(), explained);
    tallies.forEach(
        (kind, tally) -> {
          loopTime -= loopForRoomTime * tally.loopCountedTwice();
          cpu += cpuForRulesTime * tally.settledRules() - cpuForRoomTime * tally.loopCountedTwice();
          count(kind, tally, 1);
        });
  }

  private static double ratio(double whole, double part, double most) {
    return part > 0 ? Math.min(most, whole / part) : 1;
  }

  private Tally tally(Kind kind) {
    return tallies.computeIfAbsent(kind, unknown -> new Tally(kind, List.of()));
  }

  /** Charges for rooms that do not run yet, or with a negative number takes that back. */
  void expect(Kind kind, int rooms) {
    Tally tally = tally(kind);
    count(kind, tally, -1);
    tally.expect(rooms);
    count(kind, tally, 1);
  }

  private void count(Kind kind, Tally tally, int sign) {
    double coming = sign * (tally.imminent() + tally.later());
    loopTime += coming * loopOfAMatch(tally);
    cpu += coming * cpuOfAMatch(tally);
    double fear = kind.refereed() ? 0 : fear(kind, tally);
    doubtedLoopTime += sign * tally.imminent() * doubt(loopOfAMatch(tally), fear);
    doubtedCpu += sign * tally.imminent() * doubt(cpuOfAMatch(tally), fear);
  }

  private double loopOfAMatch(Tally tally) {
    return loopForRoomTime * tally.loopOfAMatch();
  }

  private double cpuOfAMatch(Tally tally) {
    return cpuForRoomTime * tally.loopOfAMatch() + cpuForRulesTime * tally.rulesOfAMatch();
  }

  private static double fear(Kind kind, Tally tally) {
    return !kind.refereed() && tally.rooms() <= 1
        ? FEAR_OF_A_FIRST_ROOM
        : kind.fear() / (1 + 2 * tally.matches());
  }

  /** By how much a match might cost more than those before it. */
  private static double doubt(double measured, double fear) {
    return Math.max(CAUTION * measured, fear) - measured;
  }

  /** Whether another such room fits, if those that are to come cost what the others do. */
  boolean fits(Kind kind) {
    return fullnessFor(kind, false) <= 1;
  }

  boolean isNearlyFull(Kind kind) {
    return fullnessFor(kind, false) > NEARLY;
  }

  /** Whether it fits even if they cost much more. */
  boolean surelyFits(Kind kind) {
    return fullnessFor(kind, true) <= 1;
  }

  /** From 0 to 1, where no other room of the node's commonest game fits. */
  double fullness() {
    return Math.min(
        1,
        tallies.entrySet().stream()
            .max(Comparator.comparingInt(entry -> entry.getValue().matches()))
            .map(commonest -> fullnessFor(commonest.getKey(), false))
            .orElseGet(() -> fullnessFor(ANY, false)));
  }

  private double fullnessFor(Kind kind, boolean wary) {
    Tally tally = tallies.getOrDefault(kind, new Tally(kind, List.of()));
    double loops =
        share(loopTime + (wary ? doubtedLoopTime : 0), LIMIT * usage.loops(), loopOfAMatch(tally));
    double neededCpu = cpu + (wary ? doubtedCpu : 0);
    double cores = share(neededCpu, LIMIT * usage.cores(), cpuOfAMatch(tally));
    // One dear room says little about the next, so only a lack of cores keeps a second out.
    double rules = kind.refereed() && tally.rooms() > 1 ? rulesShare(kind, tally, wary) : 0;
    double ofTrifle = share(neededCpu, trifle, cpuOfAMatch(tally));
    return Math.max(rules, Math.min(ofTrifle, Math.max(loops, cores)));
  }

  private double rulesShare(Kind kind, Tally tally, boolean wary) {
    double match = tally.rulesOfAMatch();
    double needed = tally.settledRules() + (tally.imminent() + tally.later()) * match;
    double fear = fear(kind, tally);
    if (tally.matches() == 0) {
      // The first rooms of a game share one process.
      double capacity = LIMIT * Math.min(1, usage.cores());
      double feared = wary ? tally.imminent() * fear : 0;
      return feared > 0 ? share(needed + feared, capacity, fear) : needed / LIMIT;
    }
    int processes =
        Math.max(processesWorthHaving(), usage.processes().getOrDefault(kind.game(), 0));
    // No room is split between two processes.
    double capacity =
        Math.min(processes * LIMIT, (processes * roomsInAProcess(kind) + 0.5) * match);
    double doubted = wary ? tally.imminent() * doubt(match, fear) : 0;
    return share(needed + doubted, match > 0 ? capacity : LIMIT, match);
  }

  /** Of what can be given away and still leave enough for the next room. */
  private static double share(double needed, double capacity, double next) {
    return needed / Math.max(1e-9, capacity - next);
  }

  boolean hasMeasured(Kind kind) {
    return tally(kind).matches() > 0;
  }

  /** One process can use one core. */
  int processesWorthHaving() {
    return (int) Math.max(1, Math.round(usage.cores()));
  }

  /** How many matches of a refereed game one process has time for. */
  double roomsInAProcess(Kind kind) {
    return Math.max(1, Math.floor(LIMIT / Math.max(1e-9, tally(kind).rulesOfAMatch())));
  }

  Set<Kind> kinds() {
    return tallies.keySet();
  }
}
