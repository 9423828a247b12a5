package dev.roomhub.referee;

import dev.roomhub.protocol.control.Spec;
import dev.roomhub.telemetry.RareLog;
import dev.roomhub.telemetry.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's refereed games, and which namespace is whose. It follows the games' folders: every
 * second, and before each room is made. Any thread may call.
 */
public final class Referees implements AutoCloseable {
  /** A referee that keeps the hub from starting. Its message is one line. */
  public static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusable(String message) {
      super(message);
    }
  }

  private record Key(GameFolder.Rank rank, String name) {
    static Key of(GameFolder folder) {
      return new Key(folder.rank(), folder.name());
    }
  }

  private static final RareLog LOG = new RareLog(Referees.class);
  private static final long SCAN_MS = 1_000;

  /** A new room waits no longer for an edit to load. */
  private static final long LOAD_WAIT_MS = 3_000;

  private final GameFolder.Finder finder;
  private final boolean foldersChange;
  private final Children children = new Children();
  private final ScheduledExecutorService scanner =
      Executors.newSingleThreadScheduledExecutor(Threads.named("referee-scanner"));
  private final ExecutorService loaders =
      Executors.newCachedThreadPool(Threads.named("referee-loader"));
  private final AtomicReference<@Nullable CompletableFuture<Void>> nextScan =
      new AtomicReference<>();
  private final Map<Key, RefereedGame> games = new ConcurrentHashMap<>();
  private volatile Set<Key> present = Set.of();
  private volatile Map<String, RefereedGame> owners = Map.of();
  private volatile List<String> clashes = List.of();
  private volatile boolean started;

  /** {@code foldersChange} is false when there are only the built-in games. */
  public Referees(GameFolder.Finder finder, boolean foldersChange) {
    this.finder = finder;
    this.foldersChange = foldersChange;
  }

  /** Begins to load them all. */
  public void begin() {
    scan();
  }

  /**
   * Blocks until they have loaded, and follows the folders from then on.
   *
   * @throws Unusable for the first that cannot be used
   */
  public void awaitStart() {
    List<RefereedGame> all = inOrder().toList();
    all.forEach(game -> game.loading().join());
    for (RefereedGame game : all) {
      Report problem = game.problem();
      if (problem != null && !fallsBack(game) && !game.isAttached()) {
        throw new Unusable(problem.describe(game.folder().name()));
      }
    }
    assignNamespaces();
    if (!clashes.isEmpty()) {
      throw new Unusable(clashes.get(0));
    }
    started = true;
    var unused =
        scanner.scheduleWithFixedDelay(this::upkeep, SCAN_MS, SCAN_MS, TimeUnit.MILLISECONDS);
  }

  /** The built-in games that a player's browser hosts, for want of Node.js. */
  public List<String> withoutNode() {
    return inOrder().filter(this::fallsBack).map(game -> game.folder().name()).toList();
  }

  /**
   * Completes once what the folders hold now is in force for that namespace, and for the game in
   * the folder of that name.
   */
  public CompletableFuture<?> current(String namespace, String folder) {
    return foldersChange
        ? scanSoon()
            .thenCompose(scanned -> loadsThatConcern(namespace, folder))
            .completeOnTimeout(null, LOAD_WAIT_MS, TimeUnit.MILLISECONDS)
        : CompletableFuture.completedFuture(null);
  }

  /** Blocks until what the folders hold now has been tried. Returns the first problem, if any. */
  @Nullable Report awaitEdits() {
    // A load that was already under way may have read the files too soon.
    for (int round = 0; round < 2; round++) {
      scanSoon().join();
      games.values().forEach(game -> game.loading().join());
    }
    return inOrder()
        .filter(this::counts)
        .map(RefereedGame::problem)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Null for a namespace that has no referee on this node. */
  public @Nullable RefereedGame owner(String namespace) {
    return owners.get(namespace);
  }

  public boolean isBuiltIn(String namespace) {
    RefereedGame owner = owner(namespace);
    return owner != null && owner.folder().rank() == GameFolder.Rank.BUILT_IN;
  }

  /** All that this node can run. */
  public List<Spec> specs() {
    List<Spec> specs = new ArrayList<>();
    owners.forEach(
        (namespace, game) -> {
          Script script = game.script();
          if (script != null) {
            script.specs().stream()
                .filter(spec -> spec.namespace().equals(namespace))
                .forEach(specs::add);
          }
        });
    return specs;
  }

  /** The operator's or author's game in the folder of that name, if it has a referee. */
  public @Nullable RefereedGame inFolder(String name) {
    return Stream.of(
            GameFolder.Rank.ATTACHED, GameFolder.Rank.IN_DEVELOPMENT, GameFolder.Rank.ADDED)
        .map(rank -> games.get(new Key(rank, name)))
        .filter(game -> game != null && counts(game))
        .findFirst()
        .orElse(null);
  }

  /** By name. A built-in game that an operator's folder has come to hide is left out. */
  public List<GameStatus> statuses() {
    return inOrder().filter(this::counts).map(RefereedGame::status).toList();
  }

  /** The CPU time that all their processes have used since the last call. Blocks. */
  public long takeCpuNanos() {
    return games.values().stream().mapToLong(RefereedGame::takeCpuNanos).sum();
  }

  /** How many processes run each game's rooms, by its name. */
  public Map<String, Integer> processes() {
    return games.values().stream()
        .collect(Collectors.toMap(RefereedGame::name, RefereedGame::processCount, Integer::sum));
  }

  /** Tells a game how many of its rooms one process has time for, and how many cores there are. */
  public void spread(String game, int roomsInTime, int cores) {
    games.values().stream()
        .filter(each -> each.name().equals(game))
        .forEach(each -> each.spread(roomsInTime, cores));
  }

  @Override
  public void close() {
    scanner.shutdownNow();
    children.close();
    loaders.shutdownNow();
  }

  private boolean fallsBack(RefereedGame game) {
    return game.folder().rank() == GameFolder.Rank.BUILT_IN
        && game.script() == null
        && (started || !children.hasNode());
  }

  private void upkeep() {
    games.values().forEach(RefereedGame::stopUnusedProcesses);
    if (foldersChange) {
      scan();
    }
  }

  /** All who ask before a scan begins share it. */
  private CompletableFuture<Void> scanSoon() {
    CompletableFuture<Void> mine = new CompletableFuture<>();
    CompletableFuture<Void> shared = nextScan.compareAndExchange(null, mine);
    if (shared != null) {
      return shared;
    }
    scanner.execute(
        () -> {
          nextScan.set(null);
          scan();
          mine.complete(null);
        });
    return mine;
  }

  /** A game that has no script yet may be about to declare any namespace. */
  private CompletableFuture<Void> loadsThatConcern(String namespace, String folder) {
    return CompletableFuture.allOf(
        games.values().stream()
            .filter(
                game ->
                    game.equals(owner(namespace))
                        || game.folder().name().equals(folder)
                        || (game.script() == null && !fallsBack(game)))
            .map(RefereedGame::loading)
            .toArray(CompletableFuture<?>[]::new));
  }

  private void scan() {
    try {
      Set<Key> found = new HashSet<>();
      for (GameFolder folder : finder.withReferees()) {
        found.add(Key.of(folder));
        RefereedGame game =
            games.computeIfAbsent(Key.of(folder), key -> new RefereedGame(folder, children));
        game.reloadIfChanged(loaders, () -> loaded(game));
      }
      if (!found.equals(present)) {
        present = found;
        assignNamespaces();
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("The games' folders cannot be read: " + e);
    }
  }

  private void loaded(RefereedGame game) {
    Report problem = game.problem();
    if (started && problem != null && !fallsBack(game) && !game.isAttached()) {
      game.log().refused(problem, game.script() != null);
    }
    assignNamespaces();
  }

  /** An operator's referee.js may be missing only for the length of an upload, so it stays. */
  private boolean counts(RefereedGame game) {
    return !fallsBack(game) && (isPresent(game) || game.folder().rank() == GameFolder.Rank.ADDED);
  }

  private boolean isPresent(RefereedGame game) {
    return present.contains(Key.of(game.folder()));
  }

  private Stream<RefereedGame> inOrder() {
    return games.values().stream().sorted(Comparator.comparing(game -> game.folder().name()));
  }

  private synchronized void assignNamespaces() {
    Map<String, List<RefereedGame>> claims = new TreeMap<>();
    inOrder()
        .filter(this::counts)
        .forEach(
            game ->
                game.claims()
                    .forEach(
                        name -> claims.computeIfAbsent(name, none -> new ArrayList<>()).add(game)));
    Map<String, RefereedGame> assigned = new HashMap<>();
    List<String> found = new ArrayList<>();
    claims.forEach(
        (namespace, rivals) -> {
          Comparator<RefereedGame> byRight =
              Comparator.comparing((RefereedGame game) -> game.declares(namespace))
                  .thenComparing(game -> game.folder().rank())
                  .thenComparing(this::isPresent);
          RefereedGame owner =
              Collections.max(
                  rivals, byRight.thenComparing(game -> game.equals(owners.get(namespace))));
          assigned.put(namespace, owner);
          rivals.stream()
              .filter(
                  other ->
                      !other.equals(owner)
                          && other.declares(namespace)
                          && byRight.compare(other, owner) == 0)
              .forEach(other -> found.add(clash(namespace, owner, other)));
        });
    if (started) {
      found.stream().filter(clash -> !clashes.contains(clash)).forEach(LOG::warn);
    }
    owners = Map.copyOf(assigned);
    clashes = found;
  }

  private static String clash(String namespace, RefereedGame owner, RefereedGame other) {
    var names = Stream.of(owner, other).map(game -> game.folder().name()).sorted().toList();
    return "%s/referee.js and %s/referee.js both declare the namespace \"%s\". Give each game its own."
        .formatted(names.get(0), names.get(1), namespace);
  }
}
