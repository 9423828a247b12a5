package dev.roomhub.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.protocol.control.ProgressQuery;
import dev.roomhub.telemetry.RareLog;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who a page is: a guest, or the user that its JWT names. Any thread may call. */
public final class SignIn {
  /** The site's clock may be a little ahead of the hub's. */
  private static final long EARLY_SECONDS = 60;

  /** What could make two users one: a scope's end, and half characters, which encode as "?". */
  private static final Pattern AMBIGUOUS = Pattern.compile("[\\x00\\p{Cs}]");

  private record User(String subject, String name) {}

  private final @Nullable KeyRing keys;
  private final SignInRules rules;
  private final RareLog audienceLog = new RareLog(SignIn.class);
  private final RareLog issuerLog = new RareLog(SignIn.class);

  public SignIn(@Nullable KeyRing keys, SignInRules rules) {
    this.keys = keys;
    this.rules = rules;
  }

  /** Null unless the token names a key that the hub does not have yet, and should wait for it. */
  public @Nullable KeyWait waitFor(@Nullable String token) {
    if (keys == null || token == null) {
      return null;
    }
    String id = SignedToken.keyIdOf(token);
    KeyRing.Lookup lookup = id == null ? null : keys.lookUp(id);
    return lookup == null ? null : new KeyWait(lookup);
  }

  /**
   * The join as the room is to see it. A resume may bring an expired token, because it can only get
   * back a seat that the same user already holds.
   *
   * @throws Refusal as denied
   */
  public Join check(Join join, long epochSeconds) {
    User user = userOf(join.auth(), join.resume(), epochSeconds);
    return user == null ? join : join.signedInAs(user.subject(), user.name());
  }

  /**
   * Who asks, by the rules of a fresh join.
   *
   * @throws Refusal as denied
   */
  public Person personOf(ProgressQuery query, long epochSeconds) {
    User user = userOf(query.auth(), false, epochSeconds);
    return user == null ? query.guest() : new Person(true, user.subject());
  }

  /** Null for a guest. */
  private @Nullable User userOf(@Nullable String token, boolean mayBeExpired, long epochSeconds) {
    if (token == null) {
      if (!rules.guests()) {
        throw denied("This hub takes no guests. Sign in to play.");
      }
      return null;
    }
    JsonNode claims = signedClaims(token);
    checkAudience(claims.path("aud"));
    String scope = scopeOf(claims.path("iss"));
    double expiry = time(claims, "exp", Double.POSITIVE_INFINITY);
    if (!mayBeExpired && expiry <= (double) epochSeconds) {
      throw denied("Your sign-in has expired. Sign in again.");
    }
    if (time(claims, "nbf", 0) > (double) (epochSeconds + EARLY_SECONDS)) {
      throw denied("Your sign-in is not valid yet.");
    }
    return new User(
        scope + subject(claims.path("sub")), DisplayName.from(claims, rules.nameClaim()));
  }

  private JsonNode signedClaims(String token) {
    if (keys == null) {
      throw denied(
          "This hub cannot check a sign-in. Its operator can set that up with --auth-key.");
    }
    SignedToken signed = SignedToken.verify(keys.keys(), token);
    if (signed == null) {
      // Keys without ids can change too.
      keys.hurry();
      throw denied("Your sign-in is not valid here. Sign in again.");
    }
    if (signed.needsExtension()) {
      throw denied("Your sign-in is not valid here: its token needs an extension of JWT.");
    }
    if (!signed.isForSigningIn()) {
      throw denied("Your sign-in is not valid here: its token is not for signing in.");
    }
    return signed.claims();
  }

  private void checkAudience(JsonNode aud) {
    List<String> accepted = rules.audiences();
    if (aud.isMissingNode() && accepted.isEmpty()) {
      return;
    }
    List<JsonNode> named = aud.isArray() ? aud.valueStream().toList() : List.of(aud);
    if (!named.stream().allMatch(JsonNode::isTextual)
        || named.stream().map(JsonNode::textValue).noneMatch(accepted::contains)) {
      audienceLog.warn(
          accepted.isEmpty()
              ? "Refused a token that has an aud. Name this hub's audience with --auth-audience."
              : "Refused a token whose aud is missing or not in --auth-audience.");
      throw denied("Your sign-in is not meant for this hub: its aud is not accepted here.");
    }
  }

  private String scopeOf(JsonNode iss) {
    List<String> accepted = rules.issuers();
    if (accepted.isEmpty()) {
      return "";
    }
    if (!iss.isTextual() || !accepted.contains(iss.textValue())) {
      issuerLog.warn("Refused a token whose iss is missing or not in --auth-issuer.");
      throw denied("Your sign-in is not from this hub's site: its iss is not accepted here.");
    }
    return rules.scopeOf(iss.textValue());
  }

  /** A number with a point or an exponent is rounded when read, perhaps to another user's. */
  private static String subject(JsonNode sub) {
    String subject = sub.isTextual() || sub.isIntegralNumber() ? sub.asText() : "";
    if (subject.isBlank() || AMBIGUOUS.matcher(subject).find()) {
      throw denied("Your sign-in does not say who you are: its token has no usable sub.");
    }
    return subject;
  }

  private static double time(JsonNode claims, String name, double otherwise) {
    if (claims.has(name) && !claims.get(name).isNumber()) {
      throw denied("Your sign-in is not valid here: its " + name + " is not a number.");
    }
    return claims.path(name).asDouble(otherwise);
  }

  private static Refusal denied(String reason) {
    return new Refusal(CloseCode.DENIED, reason);
  }
}
