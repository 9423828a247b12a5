package dev.roomhub;

import dev.roomhub.admin.AdminPort;
import dev.roomhub.admin.Farewell;
import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.cli.Greeting;
import dev.roomhub.cli.HubOptions;
import dev.roomhub.cli.UsageException;
import dev.roomhub.cluster.Node;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.PortException;
import dev.roomhub.cluster.store.RoomLog;
import dev.roomhub.gateway.Gateway;
import dev.roomhub.gateway.GatewaySettings;
import dev.roomhub.gateway.limits.TrustedProxies;
import dev.roomhub.gateway.signin.KeyRing;
import dev.roomhub.gateway.signin.KeySource;
import dev.roomhub.gateway.signin.SignIn;
import dev.roomhub.referee.Referees;
import dev.roomhub.room.RoomSettings;
import dev.roomhub.saves.PublishedKeys;
import dev.roomhub.saves.Storage;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.web.AttachedFolder;
import dev.roomhub.web.ServedFiles;
import dev.roomhub.web.Site;
import dev.roomhub.web.ViteProjects;
import dev.roomhub.web.WebRoutes;
import dev.roomhub.web.playground.Playground;
import dev.roomhub.web.playground.PlaygroundRoutes;
import dev.roomhub.web.playground.ProfileReset;
import dev.roomhub.web.playground.RefereeInspector;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.Security;
import java.time.Instant;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A running hub. Starting and closing block, so call neither on an event loop. */
public final class RoomHub implements AutoCloseable {
  /** A few busy loops cost less than many that keep waking, and Hazelcast needs cores too. */
  private static final int EVENT_LOOPS =
      Math.min(Node.MAX_EVENT_LOOPS, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));

  private final HubOptions options;
  private final Storage storage;
  private final Node node;
  private final Gateway gateway;
  private final @Nullable AdminPort admin;
  private final @Nullable KeyRing keys;
  private boolean closed;

  private RoomHub(
      HubOptions options,
      Storage storage,
      Node node,
      Gateway gateway,
      @Nullable AdminPort admin,
      @Nullable KeyRing keys) {
    this.options = options;
    this.storage = storage;
    this.node = node;
    this.gateway = gateway;
    this.admin = admin;
    this.keys = keys;
  }

  /**
   * Starts a hub with the command line's options. Returns once it takes players, or only waits for
   * other nodes to make up its quorum.
   *
   * @throws StartupException if it cannot, leaving nothing running
   */
  public static RoomHub start(String... args) {
    tuneJvm();
    try {
      return start(HubOptions.parseEmbedded(args));
    } catch (UsageException e) {
      throw new StartupException(String.valueOf(e.getMessage()), e);
    }
  }

  static RoomHub start(HubOptions options) {
    refuseProject(
        options.games(), "--games", "Run npm run build there, and give --games its dist folder.");
    refuseProject(options.command().devGame(), "dev", "Run npm run dev there instead.");
    Playground playground = playground(options);
    Site site = new Site(options.games(), playground == null ? null : playground.game());
    Path attached = options.command().attachedGame();
    Referees referees =
        attached != null
            ? new Referees(new AttachedFolder(attached), true)
            : new Referees(site, options.games() != null || playground != null);
    Storage storage = null;
    Node node = null;
    KeyRing keys = null;
    try {
      // They load in processes of their own while the database opens.
      referees.begin();
      storage = openStorage(options);
      awaitReferees(referees);
      keepPrivate("--db", Storage.fileOf(options.databaseUrl()), options);
      KeySource authKey = options.authKey();
      if (authKey instanceof KeySource.File file) {
        keepPrivate("--auth-key", file.path(), options);
      }
      node = joinCluster(options, storage, referees);
      Router pages = WebRoutes.router(node.vertx(), site, node::ready);
      keys = authKey == null ? null : openKeys(authKey, node, storage.publishedKeys());
      SignIn signIn = new SignIn(keys, options.signInRules());
      if (playground != null) {
        new PlaygroundRoutes(playground, site).addTo(pages);
        new RefereeInspector(playground, referees).addTo(pages);
        new ProfileReset(
                join -> signIn.check(join, Instant.now().getEpochSecond()), storage::deleteProfile)
            .addTo(pages);
      }
      Gateway gateway = listen(options, node, pages, signIn);
      AdminPort admin = listenForOperators(options, node);
      node.open();
      return new RoomHub(options, storage, node, gateway, admin, keys);
    } catch (RuntimeException e) {
      if (keys != null) {
        keys.close();
      }
      if (node != null) {
        node.abandonStart(e);
        node.close();
      }
      if (storage != null) {
        storage.close();
      }
      referees.close();
      throw e;
    }
  }

  private static void refuseProject(@Nullable Path folder, String option, String advice) {
    if (folder != null && ViteProjects.isOne(folder)) {
      throw new StartupException(
          option + ": " + folder + " holds the sources of a Vite project. " + advice);
    }
  }

  private static void awaitReferees(Referees referees) {
    try {
      referees.awaitStart();
    } catch (Referees.Unusable e) {
      throw new StartupException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Java reads each of these once, at its first use, and even an option may look a name up. */
  static void tuneJvm() {
    // The addresses behind a headless Service change while nodes start.
    Security.setProperty("networkaddress.cache.ttl", "2");
    Security.setProperty("networkaddress.cache.negative.ttl", "2");
    // With a common pool of one, the default on two cores, Hazelcast starts a thread for each
    // callback.
    int workers = Math.max(2, Runtime.getRuntime().availableProcessors() - 1);
    System.getProperties()
        .putIfAbsent("java.util.concurrent.ForkJoinPool.common.parallelism", "" + workers);
  }

  private static Storage openStorage(HubOptions options) {
    try {
      return Storage.open(options.databaseUrl(), options.savesBytes());
    } catch (DatabaseException e) {
      throw new StartupException(e.getMessage() + options.databaseHint(), e);
    }
  }

  private static void keepPrivate(String option, @Nullable Path file, HubOptions options) {
    if (file != null && ServedFiles.include(file, options.games(), options.command().devGame())) {
      throw new StartupException(
          option + ": " + file + " lies in a game's folder, where anyone could download it");
    }
  }

  private static Node joinCluster(HubOptions options, Storage storage, Referees referees) {
    ClusterSettings cluster = options.cluster();
    VertxOptions vertx =
        new VertxOptions()
            .setEventLoopPoolSize(EVENT_LOOPS)
            .setPreferNativeTransport(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false));
    RoomSettings rooms =
        new RoomSettings(
            options.idleMs(),
            options.idleWarnMs(),
            options.listIdleMs(),
            cluster.clustered() || canKeepRoomsIn(cluster.data()),
            options.command().devGame() != null,
            MemoryBudget.halfOfTheHeap());
    try {
      return Node.join(cluster, vertx, rooms, storage, referees);
    } catch (PortException e) {
      String option = e.port() == cluster.port() ? "--cluster-port" : "--bus-port";
      throw StartupException.cannotListen(option, cluster.bind(), e.port(), e);
    } catch (IllegalArgumentException e) {
      throw new StartupException(String.valueOf(e.getMessage()), e);
    }
  }

  /** With --db, a hub can do without its data folder. */
  private static boolean canKeepRoomsIn(Path data) {
    boolean can = RoomLog.canBeKeptIn(data);
    if (!can) {
      LoggerFactory.getLogger(RoomHub.class)
          .warn("--data: {} cannot be written to, so any stop of this hub ends its matches", data);
    }
    return can;
  }

  private static @Nullable Playground playground(HubOptions options) {
    Path game = options.command().devGame();
    return game == null
        ? null
        : new Playground(game, port -> Greeting.phoneUrls(options.bind(), port));
  }

  private static Gateway listen(HubOptions options, Node node, Router pages, SignIn signIn) {
    GatewaySettings settings =
        new GatewaySettings(
            options.bind(),
            options.port(),
            options.origins(),
            options.listRooms(),
            options.rateBytes(),
            options.rateUpMs(),
            new TrustedProxies(options.trustedProxies()),
            signIn);
    try {
      return Gateway.listen(settings, node, pages, EVENT_LOOPS);
    } catch (CompletionException e) {
      throw StartupException.cannotListen("--port", options.bind(), options.port(), e);
    }
  }

  private static @Nullable AdminPort listenForOperators(HubOptions options, Node node) {
    Integer port = options.adminPort();
    if (port == null) {
      return null;
    }
    try {
      return AdminPort.listen(node, options.adminBind(), port);
    } catch (CompletionException e) {
      throw StartupException.cannotListen("--admin-port", options.adminBind(), port, e);
    }
  }

  private static KeyRing openKeys(KeySource source, Node node, PublishedKeys stored) {
    KeyRing.Copies copies =
        new KeyRing.Copies() {
          @Override
          public byte @Nullable [] read(String url) {
            return stored.read(url);
          }

          @Override
          public void write(String url, byte[] answer) {
            stored.write(url, answer);
          }
        };
    try {
      return KeyRing.open(node.vertx(), source, copies);
    } catch (IOException e) {
      throw new StartupException("--auth-key: cannot read " + source + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new StartupException("--auth-key: cannot use " + source + ": " + e.getMessage(), e);
    }
  }

  /** The public port; with {@code --port 0}, the one that was chosen. */
  public int port() {
    return gateway.port();
  }

  /** The gallery's address as seen from this machine, ending in a slash. */
  public String url() {
    return Greeting.localUrl(options.bind(), port());
  }

  /** The monitor's address as seen from this machine, or null without {@code --admin-port}. */
  public @Nullable String adminUrl() {
    return admin == null ? null : Greeting.localUrl(options.adminBind(), admin.port());
  }

  /** This hub's counters, rooms and fellow nodes. */
  public Node node() {
    return node;
  }

  /**
   * Hands the rooms to other nodes, or stores them for the next start, and then stops.
   *
   * @throws UncheckedIOException once it has stopped, if rooms could not be stored
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      Farewell.say(node);
      node.drain();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    } finally {
      gateway.closeSockets();
      node.close();
      node.referees().close();
      if (keys != null) {
        keys.close();
      }
      storage.close();
    }
  }
}
