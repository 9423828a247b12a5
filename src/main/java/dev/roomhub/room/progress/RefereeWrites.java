package dev.roomhub.room.progress;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.progress.Board;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.Score;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a referee's answer says about profiles and boards. */
public record RefereeWrites(List<Made> writes, List<String> wanted) {
  public static final RefereeWrites NONE = new RefereeWrites(List.of(), List.of());

  /** {@code action} is the number of the {@code member}'s action that ran; 0 if none did. */
  record Origin(long match, long callback, int member, long action) {}

  /**
   * One call, which made a change or a score.
   *
   * @param id what the referee calls it
   * @param isGain it holds whatever the profile has become, and so needs no lease
   */
  record Made(
      long id,
      Origin origin,
      String person,
      @Nullable ProfileChange change,
      boolean isGain,
      @Nullable Score score) {
    /** The change, if it rests on what the referee saw. */
    Stream<ProfileChange> assignment() {
      return Stream.ofNullable(isGain ? null : change);
    }
  }

  static RefereeWrites parse(List<String> messages, Persons persons) {
    RefereeWrites parsed = new RefereeWrites(new ArrayList<>(), new ArrayList<>());
    for (String text : messages) {
      JsonNode message = Json.parse(text);
      if (message.path("t").asText().equals("want")) {
        parsed.wanted.add(message.path("person").asText());
      } else {
        parsed.writes.add(made(message, persons));
      }
    }
    return parsed;
  }

  Stream<Made> in(long match) {
    return writes.stream().filter(made -> made.origin().match() == match);
  }

  /**
   * The writes of that match that count together. Those of an action do, and those of a callback
   * that takes something away, which may be a trade. Any other callback's count person by person,
   * so that a refusal for one costs the others nothing.
   */
  Collection<List<Made>> entriesIn(long match) {
    Set<Origin> trades =
        in(match)
            .filter(made -> made.assignment().anyMatch(ProfileChange::takesAway))
            .map(Made::origin)
            .collect(toSet());
    Map<List<Object>, List<Made>> entries = new LinkedHashMap<>();
    for (Made made : in(match).toList()) {
      Origin origin = made.origin();
      List<Object> key =
          origin.action() > 0
              ? List.of(origin.member(), origin.action())
              : List.of(origin, trades.contains(origin) ? "" : made.person());
      entries.computeIfAbsent(key, first -> new ArrayList<>()).add(made);
    }
    return entries.values();
  }

  private static Made made(JsonNode message, Persons persons) {
    long id = message.path("id").asLong();
    Origin origin =
        new Origin(
            message.path("match").asLong(),
            message.path("callback").asLong(),
            message.path("member").asInt(),
            message.path("action").asLong());
    if (message.has("change")) {
      ProfileChange change = change(message.path("change"));
      boolean isGain = message.path("change").path("gain").asBoolean();
      return new Made(id, origin, change.person(), change, isGain, null);
    }
    Persons.Player scorer = persons.byId(message.path("score").path("player").asText());
    return scorer == null
        ? new Made(id, origin, "", null, false, null)
        : new Made(id, origin, scorer.person(), null, false, score(message.path("score"), scorer));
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
