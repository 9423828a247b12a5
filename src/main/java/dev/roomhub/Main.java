package dev.roomhub;

import dev.roomhub.cli.DataTask;
import dev.roomhub.cli.Greeting;
import dev.roomhub.cli.HubOptions;
import dev.roomhub.cli.NewGame;
import dev.roomhub.cli.NewProject;
import dev.roomhub.cli.Template;
import dev.roomhub.cli.UsageException;
import dev.roomhub.cli.Vendor;
import dev.roomhub.referee.DevServerPipe;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The command line: starts a hub, says where it is, and closes it when the process is ended. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    UnsafeWarning.skip();
    RoomHub.tuneJvm();
    try {
      HubOptions options = HubOptions.parse(args);
      if (options.help()) {
        HubOptions.printHelp();
        return;
      }
      Path newGame = options.command().newGame();
      if (newGame != null) {
        Template template = options.command().template();
        System.out.println(
            template == null ? NewGame.write(newGame) : NewProject.write(newGame, template));
        return;
      }
      Path project = options.command().projectToUpdate();
      if (project != null) {
        System.out.println(Vendor.update(project));
        return;
      }
      DataTask task = options.dataTask();
      if (task != null) {
        task.run(options);
        return;
      }
      RoomHub hub = startUntilSignal(options);
      System.out.println(Greeting.text(options, hub.port(), hub.node().referees().withoutNode()));
      if (hub.adminUrl() != null) {
        System.out.println("The monitor is at " + hub.adminUrl());
      }
      if (options.command().attachedGame() != null) {
        DevServerPipe.answerUntilClosed(hub.node().referees());
        System.exit(0);
      }
    } catch (UsageException | StartupException e) {
      exit(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      // A half-started hub has threads that would keep the process alive.
      exit("Cannot start: " + e);
    }
  }

  /** A signal during the start waits for it, since the hub may hold the stored rooms by then. */
  private static RoomHub startUntilSignal(HubOptions options) {
    CompletableFuture<Optional<RoomHub>> started = new CompletableFuture<>();
    Runnable close = () -> started.join().ifPresent(Main::stop);
    Runtime.getRuntime().addShutdownHook(new Thread(close, "roomhub-shutdown"));
    try {
      RoomHub hub = RoomHub.start(options);
      started.complete(Optional.of(hub));
      return hub;
    } finally {
      started.complete(Optional.empty());
    }
  }

  private static void stop(RoomHub hub) {
    try {
      hub.close();
    } catch (UncheckedIOException e) {
      System.err.println("roomhub: " + e.getMessage());
      // The only way in which a shutdown hook can change the exit code.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void exit(String problem) {
    // That is what Java makes of a letter that its locale lacks.
    boolean garbled = (problem + System.getProperty("user.dir")).contains("\uFFFD");
    String hint =
        garbled ? ". Java cannot read this path or the current folder's: set LC_ALL=C.UTF-8" : "";
    System.err.println("roomhub: " + problem.replaceAll("\\s*\\R\\s*", " ") + hint);
    System.exit(1);
  }
}
