package dev.roomhub.room.progress;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.progress.Board;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.Score;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a referee's answer says about profiles and boards. */
public record RefereeWrites(List<Made> entries, List<String> wanted) {
  public static final RefereeWrites NONE = new RefereeWrites(List.of(), List.of());

  /**
   * An entry that has no number yet.
   *
   * @param id what the referee calls it
   * @param action the number of the {@code member}'s action that made it; 0 if none did
   */
  record Made(
      long id,
      long match,
      int member,
      long action,
      List<ProfileChange> changes,
      List<Score> scores) {}

  static RefereeWrites parse(List<String> messages, Persons persons) {
    RefereeWrites writes = new RefereeWrites(new ArrayList<>(), new ArrayList<>());
    for (String text : messages) {
      JsonNode message = Json.parse(text);
      if (message.path("t").asText().equals("want")) {
        writes.wanted.add(message.path("person").asText());
      } else {
        writes.entries.add(entry(message, persons));
      }
    }
    return writes;
  }

  private static Made entry(JsonNode message, Persons persons) {
    Made made =
        new Made(
            message.path("id").asLong(),
            message.path("match").asLong(),
            message.path("member").asInt(),
            message.path("action").asLong(),
            new ArrayList<>(),
            new ArrayList<>());
    for (JsonNode write : message.path("writes")) {
      Persons.Player scorer = persons.byId(write.path("score").path("player").asText());
      if (write.has("change")) {
        made.changes.add(change(write.path("change")));
      } else if (scorer != null) {
        made.scores.add(score(write.path("score"), scorer));
      }
    }
    return made;
  }

  private static ProfileChange change(JsonNode change) {
    return new ProfileChange(
        change.path("person").asText(),
        (ObjectValue) Json.toValue(Json.parse(change.path("before").asText())),
        (ObjectValue) Json.toValue(Json.parse(change.path("patch").asText())),
        change.path("blind").asBoolean());
  }

  private static Score score(JsonNode score, Persons.Player scorer) {
    Board board =
        new Board(
            score.path("board").asText(),
            Board.Keep.valueOf(score.path("keep").asText().toUpperCase(Locale.ROOT)),
            Board.Reset.valueOf(score.path("reset").asText().toUpperCase(Locale.ROOT)));
    return new Score(
        board,
        scorer.person(),
        scorer.name(),
        score.path("value").asDouble(),
        score.path("at").asLong());
  }
}
