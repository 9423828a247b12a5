package dev.roomhub.protocol.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Limits;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A page asks for a seat. docs/protocol.md explains each field.
 *
 * @param claims those of a token that has been checked, as JSON; else empty
 */
public record Join(
    Spec spec,
    @Nullable String code,
    boolean alone,
    boolean isPrivate,
    boolean create,
    About about,
    double clock,
    boolean anyRoom,
    @Nullable String id,
    Person person,
    @Nullable String auth,
    String claims,
    String page,
    long dial,
    @Nullable String token,
    boolean resume,
    long owner,
    String name,
    Presence presence,
    int div,
    boolean loop)
    implements ControlMessage {

  private static final int PROTOCOL = 1;

  static Join from(JsonFields fields) {
    if (fields.count("protocol") != PROTOCOL) {
      throw new Refusal(
          CloseCode.MISMATCH, "This page and the hub are of different versions. Reload the page.");
    }
    return new Join(
        Spec.parse(fields.node().path("spec")),
        fields.has("code") ? RoomCodes.checked(fields.text("code")) : null,
        fields.flag("alone") && !fields.has("code"),
        fields.flag("private"),
        !fields.has("code") || fields.flag("create", true),
        About.from(fields),
        fields.number("clock", 0, Limits.LATEST_CLOCK_MS),
        fields.flag("anyRoom"),
        fields.optionalLabel("id"),
        new Person(false, fields.label("person", 16)),
        fields.has("auth") ? fields.text("auth") : null,
        "",
        fields.label("page", 8),
        fields.count("dial"),
        fields.optionalLabel("token"),
        fields.flag("resume"),
        fields.count("owner"),
        Names.clean(fields.text("name")),
        Presence.parse(fields.text("presence")),
        Rate.from(fields).div(),
        fields.flag("loop"));
  }

  /** Whether the hub picks the room, if there is none with the code. */
  public boolean dropsIn() {
    return spec.dropIn() && create && !resume && !alone && !isPrivate;
  }

  /** The join of a user whose token has been checked. */
  public Join signedInAs(String subject, String userName) {
    return by(new Person(true, subject), Names.cutToFit(userName));
  }

  /** The same join from whoever another node found it to be from. */
  public Join by(Person checkedPerson, String checkedName) {
    return new Join(
        spec,
        code,
        alone,
        isPrivate,
        create,
        about,
        clock,
        anyRoom,
        id,
        checkedPerson,
        null,
        checkedPerson.signedIn() && auth != null ? payloadOf(auth) : "",
        page,
        dial,
        token,
        resume,
        owner,
        checkedName,
        presence,
        div,
        loop);
  }

  private static String payloadOf(String token) {
    return new String(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]), UTF_8);
  }

  /** Without the secrets, should it ever reach a log. */
  @Override
  public String toString() {
    return "Join[" + code + "]";
  }
}
