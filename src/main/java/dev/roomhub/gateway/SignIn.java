package dev.roomhub.gateway;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Join;
import dev.roomhub.protocol.Refusal;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import org.jspecify.annotations.Nullable;

/** Decides who a join is from: a guest, or the user that its JWT names. Any thread may call. */
public final class SignIn {
  public static final SignIn GUESTS_ONLY = new SignIn(null, true);

  /** The site's clock may be a little ahead of the hub's. */
  private static final long EARLY_SECONDS = 60;

  /** {"alg":"none"} and {"sub":"a"}. */
  private static final String UNSIGNED = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0";

  private final @Nullable JWTAuth jwt;
  private final boolean guests;

  private SignIn(@Nullable JWTAuth jwt, boolean guests) {
    this.jwt = jwt;
    this.guests = guests;
  }

  /**
   * Checks tokens against the keys in a file's bytes.
   *
   * @throws IllegalArgumentException with a one-line reason, if it holds none
   */
  public static SignIn withKey(Vertx vertx, byte[] keyFile, boolean guests) {
    JWTOptions timesCheckedHere = new JWTOptions().setIgnoreExpiration(true);
    JWTAuth jwt = JWTAuth.create(vertx, AuthKey.read(keyFile).setJWTOptions(timesCheckedHere));
    // The library skips keys that it cannot use, and with none left it takes unsigned tokens.
    if (claims(jwt, UNSIGNED) != null) {
      throw new IllegalArgumentException("it holds no key that can check a signature");
    }
    return new SignIn(jwt, guests);
  }

  /**
   * The join as the room is to see it. A resume may bring an expired token, because it can only get
   * back a seat that the same user already holds.
   *
   * @throws Refusal as denied
   */
  Join check(Join join, long epochSeconds) {
    String token = join.auth();
    if (token == null) {
      if (!guests) {
        throw denied("This hub takes no guests. Sign in to play.");
      }
      return join;
    }
    if (jwt == null) {
      throw denied(
          "This hub cannot check a sign-in. Its operator can set that up with --auth-key.");
    }
    JsonObject claims = token.split("\\.", -1).length == 3 ? claims(jwt, token) : null;
    if (claims == null) {
      throw denied("Your sign-in is not valid here. Sign in again.");
    }
    if (!join.resume() && time(claims, "exp", Double.POSITIVE_INFINITY) <= (double) epochSeconds) {
      throw denied("Your sign-in has expired. Sign in again.");
    }
    if (time(claims, "nbf", 0) > (double) (epochSeconds + EARLY_SECONDS)) {
      throw denied("Your sign-in is not valid yet.");
    }
    Object subject = claims.getValue("sub");
    if (!(subject instanceof String || subject instanceof Number) || subject.toString().isBlank()) {
      throw denied("Your sign-in does not say who you are: its token has no sub.");
    }
    return join.signedInAs(
        subject.toString(), claims.getValue("name") instanceof String name ? name : "");
  }

  /** Null unless the signature holds. The library answers at once, since it has its keys. */
  private static @Nullable JsonObject claims(JWTAuth jwt, String token) {
    try {
      User user = jwt.authenticate(new TokenCredentials(token)).result();
      return user == null ? null : user.attributes().getJsonObject("accessToken");
    } catch (RuntimeException oddClaims) {
      return null;
    }
  }

  private static double time(JsonObject claims, String name, double otherwise) {
    if (claims.getValue(name) instanceof Number seconds) {
      return seconds.doubleValue();
    }
    if (claims.containsKey(name)) {
      throw denied("Your sign-in is not valid here: its " + name + " is not a number.");
    }
    return otherwise;
  }

  private static Refusal denied(String reason) {
    return new Refusal(CloseCode.DENIED, reason);
  }
}
