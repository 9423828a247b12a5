package dev.roomhub.saves.boards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.progress.Score;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A person's row in a ranking, and what a score does to it. Scores from several rooms may come in
 * any order, so their times decide.
 *
 * @param scoredAt the time of its latest score
 */
public record BoardRow(String person, BoardPlace place, String name, long scoredAt) {
  /** What a row and its index entries count for besides the name. */
  private static final long BYTES = 384;

  static BoardRow read(ResultSet row) throws SQLException {
    return new BoardRow(
        row.getString("person"),
        BoardPlace.of(row.getBytes("place")),
        new String(row.getBytes("name"), UTF_8),
        row.getLong("scored_at"));
  }

  static BoardRow first(Ranking ranking, Score score, long number) {
    BoardPlace place =
        new BoardPlace(ranking.id(), ranking.orderOf(score.value()), score.at(), number);
    return new BoardRow(score.person(), place, score.name(), score.at());
  }

  BoardRow after(Ranking ranking, Score score, long number) {
    BoardPlace offered = first(ranking, score, number).place();
    boolean isLatest = score.at() >= scoredAt;
    long latestAt = Math.max(scoredAt, score.at());
    BoardPlace next =
        switch (ranking.keep()) {
          case HIGHEST, LOWEST -> offered.compareTo(place) < 0 ? offered : place;
          case LAST -> isLatest && offered.order() != place.order() ? offered : place;
          case SUM -> {
            double sum = ranking.valueAt(place) + score.value();
            long order =
                ranking.orderOf(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, sum)));
            long reachedAt = Math.max(place.reachedAt(), score.at());
            yield order == place.order()
                ? place
                : new BoardPlace(ranking.id(), order, reachedAt, number);
          }
        };
    return new BoardRow(person, next, isLatest ? score.name() : name, latestAt);
  }

  long bytes() {
    return BYTES + name.getBytes(UTF_8).length;
  }
}
