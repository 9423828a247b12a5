package dev.roomhub.protocol.control;

import org.jspecify.annotations.Nullable;

/**
 * A page asks for its own profile or for a board, which needs no room.
 *
 * @param guest who asks, unless {@code auth} signs them in
 * @param board null asks for the profile
 */
public record ProgressQuery(
    long id, String namespace, Person guest, @Nullable String auth, @Nullable BoardPart board)
    implements ControlMessage {
  private static final int USUAL_ROWS = 10;
  private static final int MOST_ROWS = 100;

  public record BoardPart(String name, int top, boolean around, boolean previous) {}

  static ProgressQuery ofProfile(JsonFields fields) {
    return from(fields, null);
  }

  static ProgressQuery ofBoard(JsonFields fields) {
    return from(
        fields,
        new BoardPart(
            fields.label("name", 1),
            fields.integer("top", 1, MOST_ROWS, USUAL_ROWS),
            fields.flag("around"),
            fields.flag("previous")));
  }

  private static ProgressQuery from(JsonFields fields, @Nullable BoardPart board) {
    return new ProgressQuery(
        fields.count("id"),
        new JsonFields(fields.object("spec")).label("namespace", 1),
        new Person(false, fields.label("person", 16)),
        fields.has("auth") ? fields.text("auth") : null,
        board);
  }

  /** Without the secrets, should it ever reach a log. */
  @Override
  public String toString() {
    return "ProgressQuery[" + id + "]";
  }
}
