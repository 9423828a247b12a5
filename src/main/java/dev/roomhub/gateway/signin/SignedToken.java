package dev.roomhub.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.roomhub.protocol.codec.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JWT whose signature holds. */
record SignedToken(JsonNode header, JsonNode claims) {
  private static final ObjectReader STRICT =
      Json.MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

  private static final Pattern SIGN_IN_TYPE =
      Pattern.compile("(application/)?(jwt|at\\+jwt|jose)", Pattern.CASE_INSENSITIVE);

  private static final Pattern PLAIN_CONTENT =
      Pattern.compile("(application/)?json", Pattern.CASE_INSENSITIVE);

  /** Null unless it is well formed and one of the keys signed it. */
  static @Nullable SignedToken verify(KeySet keys, String token) {
    String[] parts = token.split("\\.", -1);
    try {
      return parts.length == 3 && keys.signed(token)
          ? new SignedToken(read(parts[0]), read(parts[1]))
          : null;
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
  }

  /** The key that a token names, which nothing vouches for yet. */
  static @Nullable String keyIdOf(String token) {
    String[] parts = token.split("\\.", -1);
    try {
      return parts.length == 3 ? read(parts[0]).path("kid").textValue() : null;
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
  }

  /** The library hides the header, and takes comments, repeated names and UTF-16 in both parts. */
  private static JsonNode read(String part) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(part));
    return STRICT.readTree(UTF_8.newDecoder().decode(bytes).toString());
  }

  /** The hub knows no extension, so any that the signer calls critical is one too many. */
  boolean needsExtension() {
    return header.has("crit") || (header.has("b64") && !header.get("b64").booleanValue());
  }

  /** Providers sign logout and security events with the same keys, and not all give them a type. */
  boolean isForSigningIn() {
    return lacksOrMatches("typ", SIGN_IN_TYPE)
        && lacksOrMatches("cty", PLAIN_CONTENT)
        && !claims.has("events");
  }

  private boolean lacksOrMatches(String parameter, Pattern allowed) {
    JsonNode value = header.get(parameter);
    return value == null || (value.isTextual() && allowed.matcher(value.textValue()).matches());
  }

  /** Without the claims, should it ever reach a log. */
  @Override
  public String toString() {
    return "SignedToken";
  }
}
