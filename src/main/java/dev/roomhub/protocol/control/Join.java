package dev.roomhub.protocol.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A page asks for a seat. docs/protocol.md explains each field.
 *
 * @param code the one given, or that of the {@code key}
 * @param quick the settings asked for in a quick match; null for any other join
 * @param leaving the code of a room that a quick match is not to lead back to
 * @param guest whom the page named, which is its {@code person} too unless it has signed in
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
    @Nullable ObjectValue quick,
    @Nullable String leaving,
    @Nullable String id,
    Person person,
    Person guest,
    @Nullable String auth,
    String claims,
    String page,
    long dial,
    @Nullable String token,
    boolean resume,
    long owner,
    String name,
    String lang,
    ObjectValue choices,
    Presence presence,
    int div,
    boolean splices,
    boolean loop,
    boolean profile)
    implements ControlMessage {

  private static final int PROTOCOL = 1;

  static Join from(JsonFields fields) {
    if (fields.count("protocol") != PROTOCOL) {
      throw new Refusal(
          CloseCode.MISMATCH, "This page and the hub are of different versions. Reload the page.");
    }
    Spec spec = Spec.parse(fields.node().path("spec"));
    String code = codeIn(fields, spec);
    boolean alone = fields.flag("alone") && code == null;
    boolean isPrivate = fields.flag("private") || fields.has("key");
    boolean takesAnyRoom =
        !alone && !isPrivate && !fields.flag("resume") && (code == null || fields.flag("anyRoom"));
    Person guest = new Person(false, fields.label("person", 16));
    return new Join(
        spec,
        code,
        alone,
        isPrivate,
        !fields.has("code") || fields.flag("create", true),
        About.from(fields),
        fields.number("clock", 0, Limits.LATEST_CLOCK_MS),
        fields.flag("anyRoom"),
        takesAnyRoom && !spec.dropIn() ? quickIn(fields, spec) : null,
        fields.optionalLabel("leaving"),
        fields.optionalLabel("id"),
        guest,
        guest,
        fields.has("auth") ? fields.text("auth") : null,
        "",
        fields.label("page", 8),
        fields.count("dial"),
        fields.optionalLabel("token"),
        fields.flag("resume"),
        fields.count("owner"),
        Names.clean(fields.text("name")),
        fields.label("lang", 0),
        spec.choices().patched(spec.choices().initial(), fields.values("choices")),
        Presence.parse(fields.text("presence")),
        Rate.from(fields).div(),
        fields.flag("splices"),
        fields.flag("loop"),
        fields.flag("profile"));
  }

  private static @Nullable String codeIn(JsonFields fields, Spec spec) {
    if (fields.has("code")) {
      return RoomCodes.checked(fields.text("code"));
    }
    return fields.has("key") ? RoomCodes.ofKey(spec, fields.text("key")) : null;
  }

  private static @Nullable ObjectValue quickIn(JsonFields fields, Spec spec) {
    ObjectValue wanted = fields.has("quick") ? fields.values("quick") : null;
    if (wanted != null && !spec.settings().allows(wanted)) {
      throw JsonFields.wrong("quick", "an object of declared settings");
    }
    return wanted;
  }

  /** Whether the hub picks the room, if there is none with the code. */
  public boolean dropsIn() {
    return spec.dropIn() && create && !resume && !alone && !isPrivate;
  }

  /** Whether the hub picks the room of a quick match. */
  public boolean seeksMatch() {
    return quick != null && code == null;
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
        quick,
        leaving,
        id,
        checkedPerson,
        guest,
        null,
        checkedPerson.signedIn() && auth != null ? payloadOf(auth) : "",
        page,
        dial,
        token,
        resume,
        owner,
        checkedName,
        lang,
        choices,
        presence,
        div,
        splices,
        loop,
        profile);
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
