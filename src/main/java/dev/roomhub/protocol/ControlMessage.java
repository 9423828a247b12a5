package dev.roomhub.protocol;

/** A JSON message from a page. */
public sealed interface ControlMessage
    permits Join,
        ControlMessage.Rooms,
        ControlMessage.Show,
        ControlMessage.Start,
        ControlMessage.Peek,
        ControlMessage.Rate,
        ControlMessage.Rename,
        ControlMessage.ChooseTeam,
        ControlMessage.SetPrivate,
        ControlMessage.Kick,
        ControlMessage.Leave {

  record Rooms(long id, Spec spec) implements ControlMessage {}

  record Show(Presence presence) implements ControlMessage {}

  /** Asks for the match that follows {@code match}. */
  record Start(long id, long match, boolean resume, boolean save) implements ControlMessage {}

  record Peek(long id) implements ControlMessage {}

  record Rate(int div) implements ControlMessage {
    static Rate from(JsonFields fields) {
      int div = fields.integer("div", 1, 4, 1);
      if (div == 3) {
        throw JsonFields.wrong("div", "1, 2 or 4");
      }
      return new Rate(div);
    }
  }

  record Rename(String name) implements ControlMessage {}

  record ChooseTeam(long team) implements ControlMessage {}

  record SetPrivate(boolean on) implements ControlMessage {}

  record Kick(String player) implements ControlMessage {}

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
      case "presence" -> new Show(Presence.parse(fields.text("state")));
      case "start" ->
          new Start(
              fields.count("id"),
              fields.count("match"),
              fields.flag("resume"),
              !fields.has("save") || fields.flag("save"));
      case "peek" -> new Peek(fields.count("id"));
      case "rate" -> Rate.from(fields);
      case "name" -> new Rename(Names.clean(fields.text("name")));
      case "team" -> new ChooseTeam(fields.count("team"));
      case "private" -> new SetPrivate(fields.flag("on"));
      case "kick" -> new Kick(fields.text("player"));
      case "leave" -> new Leave();
      default -> throw Refusal.malformed("an unknown type");
    };
  }
}
