package dev.roomhub.saves.boards;

import static java.time.ZoneOffset.UTC;

import dev.roomhub.progress.Board;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** The time between two resets of a board. Times are milliseconds since 1970. */
public record BoardPeriod(Board board, long startsAt) {
  static BoardPeriod of(Board board, long at) {
    LocalDate day = dayOf(at);
    return new BoardPeriod(
        board,
        switch (board.reset()) {
          case NEVER -> 0;
          case DAILY -> startOf(day);
          case WEEKLY -> startOf(day.with(DayOfWeek.MONDAY));
          case MONTHLY -> startOf(day.withDayOfMonth(1));
        });
  }

  /** Before a board that is never reset comes a period in which no score falls. */
  BoardPeriod previous() {
    return board.reset() == Board.Reset.NEVER
        ? new BoardPeriod(board, -1)
        : of(board, startsAt - 1);
  }

  /** When the next period ends, after which nobody can read this one. */
  long expiresAt() {
    return switch (board.reset()) {
      case NEVER -> Long.MAX_VALUE;
      case DAILY -> afterTwo(ChronoUnit.DAYS);
      case WEEKLY -> afterTwo(ChronoUnit.WEEKS);
      case MONTHLY -> afterTwo(ChronoUnit.MONTHS);
    };
  }

  private long afterTwo(ChronoUnit periods) {
    return startOf(dayOf(startsAt).plus(2, periods));
  }

  private static LocalDate dayOf(long at) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(at), UTC);
  }

  private static long startOf(LocalDate day) {
    return day.atStartOfDay(UTC).toInstant().toEpochMilli();
  }
}
