package dev.roomhub.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a command line asks for, and the words after that. Without any it starts a plain hub. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields by reflection
public final class Subcommand {
  static final String TEMPLATE = "--template";

  @Parameters(index = "0", arity = "0..1", hidden = true)
  private String command = "";

  @Parameters(index = "1..*", hidden = true)
  private @Nullable List<String> words;

  @Option(
      names = TEMPLATE,
      paramLabel = "NAME",
      description = "With new: a Vite and TypeScript project, react or phaser.")
  private @Nullable String template;

  Subcommand() {}

  boolean isPlainHub() {
    return command.isEmpty();
  }

  /** Null unless it works on the database. */
  @Nullable DataCommand onData() {
    return DataCommand.named(command);
  }

  void checkTemplate() {
    if (template() != null && !command.equals("new")) {
      throw new UsageException("--template goes only with new");
    }
  }

  void checkFolder() {
    if (!List.of("", "new", "vendor", "dev", "attach").contains(command)) {
      throw OptionParser.unknown("command", command);
    }
    if (!command.isEmpty() && words().isEmpty()) {
      throw new UsageException(command + " needs a folder, as in: " + command + " my-game");
    }
    if (words().size() > 1) {
      throw OptionParser.unknown("option", words().get(1));
    }
  }

  void checkDevGame() {
    Path game = devGame();
    if (game != null && !Files.isRegularFile(game.resolve("index.html"))) {
      throw new UsageException(
          "dev: there is no "
              + game.resolve("index.html").toAbsolutePath()
              + "; 'new DIR' writes a game");
    }
  }

  void checkWordsFor(DataCommand named) {
    if (words().size() != (named.takesBoard() ? 2 : 0)) {
      throw new UsageException(
          named.takesBoard()
              ? named + " needs a namespace and a board's name; 'boards' lists them all"
              : named + " takes only options; --help lists them all");
    }
  }

  /** The folder given to the command {@code new}. */
  public @Nullable Path newGame() {
    return folderOf("new");
  }

  /** Null for a game without a bundler. */
  public @Nullable Template template() {
    return template == null ? null : Template.named(template);
  }

  /** The folder given to the command {@code vendor}. */
  public @Nullable Path projectToUpdate() {
    return folderOf("vendor");
  }

  /** The folder given to the command {@code attach}, which a dev server runs. */
  public @Nullable Path attachedGame() {
    return folderOf("attach");
  }

  /** The folder given to the command {@code dev}. */
  public @Nullable Path devGame() {
    return folderOf("dev");
  }

  private @Nullable Path folderOf(String name) {
    return command.equals(name) ? Path.of(words().get(0)) : null;
  }

  /** Those after the command. */
  List<String> words() {
    return words == null ? List.of() : words;
  }
}
