package dev.roomhub.protocol.control;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** A JSON message from a page. */
public sealed interface ControlMessage
    permits Join,
        ProgressQuery,
        ControlMessage.Rooms,
        ControlMessage.Show,
        ControlMessage.Start,
        ControlMessage.Peek,
        ControlMessage.Rate,
        ControlMessage.FillWithBots,
        ControlMessage.LobbyChange,
        ControlMessage.Leave {

  record Rooms(long id, Spec spec) implements ControlMessage {}

  record Show(Presence presence) implements ControlMessage {}

  /**
   * Asks for the match that follows {@code match}.
   *
   * @param from the player whose offered save to continue, in place of the sender's own
   * @param keepSave the sender has not agreed to lose a save
   */
  record Start(
      long id, long match, boolean resume, @Nullable String from, boolean save, boolean keepSave)
      implements ControlMessage {}

  record Peek(long id, boolean offer) implements ControlMessage {}

  record Rate(int div) implements ControlMessage {
    static Rate from(JsonFields fields) {
      int div = fields.integer("div", 1, 4, 1);
      if (div == 3) {
        throw JsonFields.wrong("div", "1, 2 or 4");
      }
      return new Rate(div);
    }
  }

  /** It is answered unless its {@code id} is 0. */
  sealed interface LobbyChange extends ControlMessage {
    long id();
  }

  record Rename(long id, String name) implements LobbyChange {}

  record ChooseTeam(long id, long team) implements LobbyChange {}

  record SetPrivate(long id, boolean on) implements LobbyChange {}

  record SetSettings(long id, ObjectValue values) implements LobbyChange {}

  record Choose(long id, ObjectValue values) implements LobbyChange {}

  record Kick(long id, String player) implements LobbyChange {}

  /** From the playground: up to that many players, if that is more than the game's own number. */
  record FillWithBots(int players) implements ControlMessage {}

  record Leave() implements ControlMessage {}

  /**
   * Reads a message.
   *
   * @throws Refusal when it is none of these
   */
  static ControlMessage parse(String text) {
    JsonFields fields = new JsonFields(Json.parse(text));
    return switch (fields.text("t")) {
      case "join" -> Join.from(fields);
      case "rooms" -> new Rooms(fields.count("id"), Spec.parse(fields.node().path("spec")));
      case "profile" -> ProgressQuery.ofProfile(fields);
      case "board" -> ProgressQuery.ofBoard(fields);
      case "presence" -> new Show(Presence.parse(fields.text("state")));
      case "start" ->
          new Start(
              fields.count("id"),
              fields.count("match"),
              fields.flag("resume"),
              fields.flag("resume") ? fields.optionalLabel("from") : null,
              fields.flag("save", true),
              fields.flag("keepSave"));
      case "peek" -> new Peek(fields.count("id"), fields.flag("offer"));
      case "rate" -> Rate.from(fields);
      case "name" -> new Rename(fields.count("id"), Names.clean(fields.text("name")));
      case "team" -> new ChooseTeam(fields.count("id"), fields.count("team"));
      case "private" -> new SetPrivate(fields.count("id"), fields.flag("on"));
      case "settings" -> new SetSettings(fields.count("id"), fields.values("values"));
      case "choose" -> new Choose(fields.count("id"), fields.values("values"));
      case "kick" -> new Kick(fields.count("id"), fields.text("player"));
      case "bots" -> new FillWithBots(fields.integer("players", 0, Limits.OPEN_WORLD_PLAYERS, 0));
      case "leave" -> new Leave();
      default -> throw Refusal.malformed("an unknown type");
    };
  }
}
