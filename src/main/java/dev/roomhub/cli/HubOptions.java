package dev.roomhub.cli;

import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.gateway.signin.KeySource;
import dev.roomhub.gateway.signin.SignInRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A hub's settings, checked and then only read. */
@Command(
    name = "roomhub",
    customSynopsis = {
      "roomhub [OPTIONS]          Serves multiplayer browser games and runs their rooms.",
      "       roomhub new DIR            Writes a small game into DIR.",
      "       roomhub new DIR --template NAME  Writes a Vite project: react or phaser.",
      "       roomhub vendor DIR         Copies this version of Roomhub into such a project.",
      "       roomhub dev DIR [OPTIONS]  Serves that game in a playground, with several players.",
      "       roomhub export PERSON      Prints all that is stored about a person, as JSON.",
      "       roomhub erase PERSON       Erases it.",
      "       roomhub boards             Lists the leader boards.",
      "       roomhub board NAMESPACE BOARD              Lists a board's rows.",
      "       roomhub remove-row NAMESPACE BOARD PERSON  Removes one."
    },
    footer =
        "%nA hub's options can also come from the environment: --idle-ms is ROOMHUB_IDLE_MS."
            + "%nBelow those, PORT gives --port, and DATABASE_URL gives --db unless --data has a database.",
    sortOptions = false,
    showDefaultValues = true,
    usageHelpWidth = 100)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields by reflection
public final class HubOptions {
  static final String DATA_OPTIONS = "dataOptions";

  @Mixin private Subcommand command = new Subcommand();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = OptionValues.Port.class,
      description = "The public port, for pages and the WebSocket. 0 takes any free one.")
  private int port = 8080;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      converter = OptionValues.Address.class,
      description = "Where the public port listens. 0.0.0.0 lets other devices in.")
  private String bind = "127.0.0.1";

  @Option(
      names = "--games",
      paramLabel = "DIR",
      description = "Each folder in DIR is served at /games/NAME/.")
  private @Nullable Path games;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Holds the SQLite database, and a lone node's rooms.")
  private Path data = Path.of("data");

  @Option(
      names = "--db",
      paramLabel = "URL",
      description =
          "A postgres:// URL, or a JDBC URL of PostgreSQL or SQLite, for saves instead of --data.")
  private @Nullable String db;

  @Option(
      names = "--origins",
      paramLabel = "ORIGIN",
      split = ",",
      converter = OptionValues.Origin.class,
      description =
          "Other sites whose pages may connect, such as https://example.com or https://*.example.com; * is any.")
  private @Nullable List<String> origins;

  @Option(
      names = "--trusted-proxies",
      paramLabel = "RANGE",
      split = ",",
      converter = OptionValues.Range.class,
      description = "Addresses or CIDR ranges of proxies whose X-Forwarded-For header counts.")
  private @Nullable List<String> trustedProxies;

  @Mixin private SignInOptions signInOptions = new SignInOptions();

  @Option(
      names = "--saves-mb",
      paramLabel = "MB",
      converter = OptionValues.Count.class,
      description = "The most that all saves, profiles and boards together may take.")
  private int savesMb = 1024;

  @Option(
      names = "--idle-ms",
      paramLabel = "MS",
      converter = OptionValues.Millis.class,
      description = "A room in which nobody does anything for this long closes. 0 is never.")
  private long idleMs = 900_000;

  @Option(
      names = "--idle-warn-ms",
      paramLabel = "MS",
      converter = OptionValues.Millis.class,
      description = "How long before that its players are warned.")
  private long idleWarnMs = 60_000;

  @Option(
      names = "--list-idle-ms",
      paramLabel = "MS",
      converter = OptionValues.Millis.class,
      description = "A room that has been idle for this long leaves the list of open rooms.")
  private long listIdleMs = 300_000;

  @Option(names = "--no-list-rooms", description = "Show nobody the list of open rooms.")
  private boolean noListRooms;

  @Option(
      names = "--rate-bytes",
      paramLabel = "BYTES",
      converter = OptionValues.Bytes.class,
      description = "A player with more than this queued gets fewer frames.")
  private int rateBytes = 16 * 1024;

  @Option(
      names = "--rate-up-ms",
      paramLabel = "MS",
      converter = OptionValues.Millis.class,
      description = "How long that queue must stay short before the rate goes up a step.")
  private long rateUpMs = 10_000;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Option(
      names = "--admin-port",
      paramLabel = "PORT",
      converter = OptionValues.Port.class,
      description = "Serve the monitor page and /metrics on this port. 0 takes any free one.")
  private @Nullable Integer adminPort;

  @Option(
      names = "--admin-bind",
      paramLabel = "ADDRESS",
      converter = OptionValues.Address.class,
      description = "Where the admin port listens. It has no password: keep it private.")
  private String adminBind = "127.0.0.1";

  @Mixin(name = DATA_OPTIONS)
  private DataOptions dataOptions = new DataOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private boolean dbIsTheHosts;
  private List<String> notes = List.of();

  HubOptions() {}

  /**
   * Reads a command line. What it leaves out comes from this process's environment.
   *
   * @throws UsageException for a wrong value
   */
  public static HubOptions parse(String... args) {
    return parse(System.getenv(), args);
  }

  static HubOptions parse(Map<String, String> environment, String... args) {
    HubOptions options = OptionParser.parse(environment, args);
    if (!options.help) {
      options.check();
    }
    return options;
  }

  /** The same for a hub inside another program, to which PORT and DATABASE_URL belong. */
  public static HubOptions parseEmbedded(String... args) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().removeAll(List.of(HostVariables.PORT, HostVariables.DATABASE_URL));
    return parse(environment, args);
  }

  /** Not for dev and attach, which run in the shell of some other project. */
  void fallBackOn(HostVariables host, Predicate<String> isGiven) {
    boolean serves = command.isPlainHub();
    if (help || (!serves && command.onData() == null)) {
      return;
    }
    Integer hostsPort = serves && !isGiven.test("--port") ? host.port() : null;
    if (hostsPort != null) {
      port = hostsPort;
      if (!isGiven.test("--bind") && host.opensPort()) {
        bind = "0.0.0.0";
      }
    }
    if (db == null) {
      db = host.databaseUrl(clusterOptions.clustered() ? null : ownDatabase());
      dbIsTheHosts = db != null;
    }
    notes = host.notes();
  }

  public static void printHelp() {
    CommandLine.usage(new HubOptions(), System.out);
  }

  private void check() {
    if (db == null && databaseUrl().contains("?")) {
      throw new UsageException("--data: SQLite cannot use a path with a question mark in it");
    }
    command.checkTemplate();
    DataCommand named = command.onData();
    if (named != null) {
      dataOptions.checkFor(named);
      command.checkWordsFor(named);
      signInOptions.checkLists();
      return;
    }
    command.checkFolder();
    dataOptions.checkFor(null);
    command.checkDevGame();
    if (games != null && !Files.isDirectory(games)) {
      throw new UsageException("--games: there is no folder " + games.toAbsolutePath());
    }
    if (clusterOptions.clustered() && db == null) {
      throw new UsageException(
          "--cluster needs --db, a database that all nodes share, so that saves do not depend on"
              + " the node");
    }
    // Vert.x would not refuse this, but share the port's requests between the two.
    if (adminPort != null && adminPort != 0 && adminPort == port) {
      throw new UsageException("--admin-port must differ from --port, which is public");
    }
    signInOptions.check();
    clusterOptions.check();
  }

  public int port() {
    return port;
  }

  /** A numeric address. */
  public String bind() {
    return bind;
  }

  public @Nullable Path games() {
    return games;
  }

  /** The URL of the saves. It may hold a password. */
  public String databaseUrl() {
    return db != null ? db : "jdbc:sqlite:" + ownDatabase();
  }

  private Path ownDatabase() {
    return data.resolve("roomhub.db").toAbsolutePath();
  }

  /** Ends a complaint about the database. */
  public String databaseHint() {
    return dbIsTheHosts
        ? " (from DATABASE_URL; if that is another program's, unset it or give --db)"
        : " (see --db and --data)";
  }

  /** What became of PORT and DATABASE_URL, in lines for the operator. */
  List<String> notes() {
    return notes;
  }

  /** Each is {@code *}, or spelled as in a browser's Origin header. */
  public List<String> origins() {
    return origins == null ? List.of() : List.copyOf(origins);
  }

  public List<String> trustedProxies() {
    return trustedProxies == null ? List.of() : List.copyOf(trustedProxies);
  }

  public @Nullable KeySource authKey() {
    return signInOptions.keys();
  }

  public SignInRules signInRules() {
    return signInOptions.rules();
  }

  public long savesBytes() {
    return (long) savesMb << 20;
  }

  public long idleMs() {
    return idleMs;
  }

  public long idleWarnMs() {
    return idleWarnMs;
  }

  public long listIdleMs() {
    return listIdleMs;
  }

  public boolean listRooms() {
    return !noListRooms;
  }

  public int rateBytes() {
    return rateBytes;
  }

  public long rateUpMs() {
    return rateUpMs;
  }

  public ClusterSettings cluster() {
    return clusterOptions.settings(data);
  }

  /** Null when there is to be no admin port. */
  public @Nullable Integer adminPort() {
    return adminPort;
  }

  /** A numeric address. */
  public String adminBind() {
    return adminBind;
  }

  public Path data() {
    return data;
  }

  public Subcommand command() {
    return command;
  }

  /** Null unless the command is one that works on the database. */
  public @Nullable DataTask dataTask() {
    DataCommand named = command.onData();
    if (named == null) {
      return null;
    }
    String person = named.takesPerson() ? dataOptions.person(signInRules()) : "";
    return new DataTask(named, command.words(), dataOptions, person);
  }

  public boolean help() {
    return help;
  }
}
