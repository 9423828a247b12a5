package dev.roomhub.referee;

import static java.util.stream.Collectors.toSet;

import dev.roomhub.protocol.control.Spec;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game with a referee: its last good script, and the processes that run its rooms. */
public final class RefereedGame {
  private static final int MOST_RELOADS = 3;

  /** The matches of a restart come all at once, and may have needed several cores before it. */
  private static final int UNMEASURED_ROOMS = 12;

  private final GameFolder folder;
  private final Children children;
  private final RefereeLog log;
  private final List<RulesProcess> processes = new CopyOnWriteArrayList<>();

  /** An operator's edit gives none up, or old pages and other clients would host the game. */
  private final Set<String> everDeclared = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Script script;
  private volatile Set<String> namespaces;

  /** How many of its matches one process has time for; 0 until one has been measured. */
  private volatile int roomsInTime;

  private volatile int cores = Runtime.getRuntime().availableProcessors();
  private volatile @Nullable Trial trial;
  private volatile CompletableFuture<?> loading = CompletableFuture.completedFuture(null);

  RefereedGame(GameFolder folder, Children children) {
    this.folder = folder;
    this.children = children;
    log = new RefereeLog(folder.name(), isAttached());
    namespaces = Set.of(folder.name());
  }

  /** Its folder's. */
  public String name() {
    return folder.name();
  }

  GameFolder folder() {
    return folder;
  }

  /** Its running matches take each edit, and a referee.js that does not load stops no start. */
  public boolean isAttached() {
    return folder.rank() == GameFolder.Rank.ATTACHED;
  }

  public RefereeLog log() {
    return log;
  }

  /** What new rooms get; null while none has ever loaded. */
  public @Nullable Script script() {
    return script;
  }

  /** The namespaces that no page may host. Without a script they are guessed. */
  Stream<String> claims() {
    return Stream.concat(namespaces.stream(), everDeclared.stream()).distinct();
  }

  boolean declares(String namespace) {
    return script != null && namespaces.contains(namespace);
  }

  /** Why the folder's referee.js, as it is now, does not load; null if it does. */
  public @Nullable Report problem() {
    Trial last = trial;
    return last == null ? null : last.problem();
  }

  CompletableFuture<?> loading() {
    return loading;
  }

  /**
   * Begins to load the folder's files if they have changed, and calls {@code loaded} after that.
   * Blocks to look.
   */
  void reloadIfChanged(Executor loaders, Runnable loaded) {
    Trial last = trial;
    if (loading.isDone() && (last == null || last.isOutdated(folder))) {
      loading = CompletableFuture.runAsync(this::load, loaders).thenRun(loaded);
    }
  }

  /** Whoever waits for this load may have saved again since it began. */
  private void load() {
    Trial made = children.tryOut(folder, script);
    for (int again = 0; again < MOST_RELOADS && made.isOutdated(folder); again++) {
      made = children.tryOut(folder, script);
    }

    Script loaded = made.script();
    if (loaded != null) {
      script = loaded.sources().equals(script == null ? null : script.sources()) ? script : loaded;
      namespaces = made.namespaces();
      if (folder.rank() == GameFolder.Rank.ADDED) {
        everDeclared.addAll(namespaces);
      }
    } else if (script == null) {
      namespaces = Stream.concat(namespaces.stream(), made.namespaces().stream()).collect(toSet());
    }
    trial = made;
  }

  /** Begins that version's rules for a room. Any thread may call, and none blocks. */
  public synchronized RoomRun begin(
      Script version, Spec spec, String code, RoomRun.Listener listener) {
    for (RulesProcess process : candidates(version)) {
      RoomRun run = process.openIfItCan(version, spec, code, listener);
      if (run != null) {
        return run;
      }
    }
    RulesProcess fresh = new RulesProcess(children.start(folder.name()), version, log);
    RoomRun run = fresh.open(spec, code, listener);
    processes.add(fresh);
    var unused = fresh.followToItsEnd().thenRun(() -> processes.remove(fresh));
    return run;
  }

  /** Those with time for another room. Without any, a new one is best if it gets its own core. */
  private List<RulesProcess> candidates(Script version) {
    List<RulesProcess> open = processes.stream().filter(each -> each.takesRoomOf(version)).toList();
    int guess = version.steps() ? UNMEASURED_ROOMS : Integer.MAX_VALUE;
    int most = roomsInTime > 0 ? roomsInTime : guess;
    List<RulesProcess> withTime = open.stream().filter(each -> each.runs().size() < most).toList();
    return !withTime.isEmpty() || open.size() < cores
        ? withTime
        : open.stream().min(Comparator.comparingInt(each -> each.runs().size())).stream().toList();
  }

  void spread(int roomsInTime, int cores) {
    this.roomsInTime = roomsInTime;
    this.cores = cores;
  }

  int processCount() {
    return (int) processes.stream().filter(process -> !process.runs().isEmpty()).count();
  }

  long takeCpuNanos() {
    return processes.stream().mapToLong(RulesProcess::takeCpuNanos).sum();
  }

  void stopUnusedProcesses() {
    processes.forEach(RulesProcess::stopIfUnused);
  }

  /** A room's state as its rules see it, as JSON; "null" if it does not run here. */
  public CompletableFuture<String> inspect(String code) {
    return processes.stream()
        .flatMap(process -> process.runs().stream())
        .filter(run -> run.code().equals(code))
        .findAny()
        .map(run -> run.inspect().copy().completeOnTimeout("null", 1, TimeUnit.SECONDS))
        .orElse(CompletableFuture.completedFuture("null"));
  }

  GameStatus status() {
    return log.status(
        processes.stream().mapToInt(process -> process.runs().size()).sum(),
        processes.stream().mapToLong(RulesProcess::residentBytes).sum());
  }
}
