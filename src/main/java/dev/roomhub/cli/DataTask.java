package dev.roomhub.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomhub.saves.Maintenance;
import dev.roomhub.saves.database.DatabaseException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Carries out a {@link DataCommand}. Finding nothing is a failure, so that a script notices. */
public final class DataTask {
  /** What could steer a terminal, break a line or reorder it. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  /** UTF-8 whatever the locale is, or an export would lose characters. */
  private final PrintStream out =
      new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);

  private final DataCommand command;
  private final List<String> words;
  private final DataOptions options;
  private final String person;
  private boolean hasPrinted;

  /** The person is empty for a command that takes none. */
  DataTask(DataCommand command, List<String> words, DataOptions options, String person) {
    this.command = command;
    this.words = words;
    this.options = options;
    this.person = person;
  }

  /**
   * Prints its result.
   *
   * @throws UsageException with what went wrong
   */
  public void run(HubOptions hub) {
    try (Maintenance database = Maintenance.open(hub.databaseUrl())) {
      hub.notes().forEach(System.err::println);
      switch (command) {
        case EXPORT -> export(database);
        case ERASE -> erase(database);
        case BOARDS -> listBoards(database);
        case BOARD -> listRows(database);
        case REMOVE_ROW -> removeRow(database);
      }
    } catch (DatabaseException e) {
      throw new UsageException(e.getMessage() + hub.databaseHint(), e);
    }
  }

  private void export(Maintenance database) {
    String json = database.export(person).orElseThrow(this::nothingStored);
    print(json.lines().map(DataTask::harmless));
  }

  private void erase(Maintenance database) {
    Maintenance.Erased erased = database.erase(person);
    if (erased.saves() + erased.profiles() + erased.boardRows() == 0) {
      throw nothingStored();
    }
    print(
        Stream.of(
            "Erased %s, %s and %s of %s"
                .formatted(
                    counted(erased.saves(), "save"),
                    counted(erased.profiles(), "profile"),
                    counted(erased.boardRows(), "board row"),
                    person)));
  }

  private void listBoards(Maintenance database) {
    List<Maintenance.BoardName> boards = database.boards();
    if (boards.isEmpty()) {
      throw new UsageException("No board has had a score");
    }
    print(Stream.of(columns("NAMESPACE", "BOARD")));
    print(boards.stream().map(board -> columns(board.namespace(), board.name())));
  }

  private void listRows(Maintenance database) {
    database.listRows(
        board(database),
        options.top(),
        rows -> {
          if (!hasPrinted) {
            print(Stream.of(columns("RANK", "ID", "VALUE", "NAME")));
          }
          print(
              rows.stream()
                  .map(row -> columns(row.rank(), row.person(), plain(row.value()), row.name())));
        });
    if (!hasPrinted) {
      throw new UsageException("That board has no rows in " + period());
    }
  }

  private void removeRow(Maintenance database) {
    if (!database.removeRow(board(database), person)) {
      throw new UsageException(person + " has no row on that board in " + period());
    }
    print(Stream.of("Removed the row of " + person));
  }

  private Maintenance.BoardAt board(Maintenance database) {
    Maintenance.BoardName name = new Maintenance.BoardName(words.get(0), words.get(1));
    if (!database.boards().contains(name)) {
      throw new UsageException("There is no such board; 'boards' lists them all");
    }
    return new Maintenance.BoardAt(name, System.currentTimeMillis(), options.previous());
  }

  private String period() {
    return options.previous() ? "the previous period" : "this period";
  }

  private UsageException nothingStored() {
    return new UsageException("Nothing is stored about that person, whose id is " + person);
  }

  private void print(Stream<String> lines) {
    hasPrinted = true;
    out.print(lines.map(line -> line + "\n").collect(joining()));
    if (out.checkError()) {
      throw new UsageException("The output could not be written in full");
    }
  }

  private static String columns(Object... cells) {
    return Stream.of(cells).map(cell -> harmless(cell.toString())).collect(joining("\t"));
  }

  /** With JSON's escapes, so that JSON keeps its meaning. */
  private static String harmless(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group().chars().mapToObj("\\u%04x"::formatted).collect(joining())));
  }

  private static String plain(double value) {
    BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
    return Math.abs(value) < 1e21 && exact.scale() < 0 ? exact.toPlainString() : exact.toString();
  }

  private static String counted(int count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
