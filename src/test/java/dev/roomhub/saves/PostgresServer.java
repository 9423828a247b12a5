package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real PostgreSQL server of a test class's own, on a free loopback port. */
public final class PostgresServer implements BeforeAllCallback, AfterAllCallback {
  static final String PASSWORD = "hunter2";

  /** PostgreSQL refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private Path folder;
  private String programs;
  private int port;
  private int databases;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException, InterruptedException {
    folder = Files.createTempDirectory("roomhub-postgres-");
    programs = output(List.of("pg_config", "--bindir")).strip();
    port = freePort();
    Files.writeString(folder.resolve("password"), PASSWORD);
    if (ROOT) {
      output(List.of("chown", "-R", "postgres", "."));
    }
    run(
        "initdb",
        "-Ddata",
        "-Uhub",
        "-Ascram-sha-256",
        "--pwfile=password",
        "-EUTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException, InterruptedException {
    crash();
    output(List.of("rm", "-rf", folder.toString()));
  }

  /** Below the ports that the system hands out, so that no other test takes it during a crash. */
  private static int freePort() throws IOException {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(15_000, 20_000);
      try (var free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        // Try another.
      }
    }
  }

  /** Without fsync, which only a power cut needs and which makes recovery slow on a busy disk. */
  void start() throws IOException, InterruptedException {
    run("pg_ctl", "start", "-Ddata", "-llog", "-o", "-h 127.0.0.1 -k '' -F -p " + port);
  }

  /** Ends the server as a crash would, with no checkpoint. */
  void crash() throws IOException, InterruptedException {
    run("pg_ctl", "stop", "-Ddata", "-mimmediate");
  }

  public String newDatabase() throws SQLException {
    String name = "saves" + ++databases;
    try (Connection admin = DriverManager.getConnection(url("postgres"));
        Statement statement = admin.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return url(name);
  }

  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:"
        + port
        + "/"
        + database
        + "?user=hub&password="
        + PASSWORD;
  }

  private void run(String program, String... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--init-groups"));
    }
    command.add(programs + "/" + program);
    command.addAll(List.of(args));
    output(command);
  }

  private String output(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed:\n" + output);
    }
    return output;
  }
}
