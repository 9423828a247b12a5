package dev.roomhub.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.math.BigInteger;
import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys in a file or a provider's answer. Each allows one algorithm. */
final class AuthKey {
  /** What the bytes may hold beside public keys. */
  enum Trust {
    /** Anyone can read them, so none is a secret. A key that is unfit spoils no other. */
    PUBLISHED,
    /** Secrets in JWKs. Other text, such as a failed download's, is none. */
    KEY_FILE,
    /** Also a line that is the secret. */
    SECRET_FILE
  }

  /** What would be public must never be taken for a shared secret. */
  private static final Pattern OTHER_KEY =
      Pattern.compile(
          String.join(
              "|",
              "-----BEGIN|\"kty\"|<RSAKeyValue|[^\\x20-\\x7E]",
              "^(ssh-|ecdsa-|https?://|\\[)",
              // In base64: the DER of a key, a whole PEM, and a JWK or a token.
              "^(MII|MIG[Jbf]|MFkw|MHYw|MCow|MEMw|LS0tLS1|eyJ[a-z])"));

  private static final int LEAST_SECRET_BYTES = 32;

  private final JWTAuthOptions keys = new JWTAuthOptions();
  private final Trust trust;

  private AuthKey(Trust trust) {
    this.trust = trust;
  }

  /**
   * Null for a JWK set that is empty, which is how a provider withdraws its last key.
   *
   * @throws IllegalArgumentException with a reason that does not quote the bytes
   */
  static @Nullable JWTAuthOptions read(byte[] bytes, Trust trust) {
    AuthKey reader = new AuthKey(trust);
    String text = textOf(bytes);
    if (text.startsWith("{")) {
      JsonObject json = parse(text);
      if (json.getValue("keys") instanceof JsonArray set && set.isEmpty()) {
        return null;
      }
      reader.addJson(json);
    } else if (PublicKeys.isPem(text)) {
      reader.addPem(null, text);
    } else {
      reader.addSecret(text);
    }
    return reader.keys;
  }

  static boolean isOneSecret(byte[] bytes) {
    String text = textOf(bytes);
    return !text.startsWith("{") && !PublicKeys.isPem(text);
  }

  /**
   * Windows tools begin a file with a byte-order mark, and PowerShell's {@code >} writes UTF-16.
   */
  private static String textOf(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
    String text = new String(bytes, mark == 0xFFFE || mark == 0xFEFF ? UTF_16 : UTF_8);
    return (text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
  }

  private static JsonObject parse(String text) {
    try {
      return new JsonObject(text);
    } catch (RuntimeException notJson) {
      throw new IllegalArgumentException("it is not a JWK set", notJson);
    }
  }

  private void addSecret(String text) {
    if (trust != Trust.SECRET_FILE) {
      throw new IllegalArgumentException("it must hold a JWK set, certificates or public keys");
    } else if (OTHER_KEY.matcher(text).find()) {
      throw new IllegalArgumentException(
          "it must hold a JWK set, a PEM that begins with BEGIN PUBLIC KEY or BEGIN CERTIFICATE,"
              + " or one line of ASCII");
    } else if (text.length() < LEAST_SECRET_BYTES) {
      throw new IllegalArgumentException("a shared secret needs at least 32 characters");
    }
    add(null, "HS256", text);
  }

  private void addJson(JsonObject json) {
    if (json.getValue("keys") instanceof JsonArray set) {
      set.forEach(key -> offer(() -> addJwk((JsonObject) key)));
    } else if (json.containsKey("kty") || json.containsKey("x5c")) {
      offer(() -> addJwk(json));
    } else if (json.containsKey("jwks_uri")) {
      throw new IllegalArgumentException(
          "it describes a provider: give the jwks_uri that is in it");
    } else {
      for (Map.Entry<String, Object> each : json) {
        if (each.getValue() instanceof String pem && PublicKeys.isPem(pem)) {
          offer(() -> addPem(each.getKey(), pem));
        }
      }
    }
  }

  private void offer(Runnable addKey) {
    try {
      addKey.run();
    } catch (RuntimeException unfit) {
      if (trust != Trust.PUBLISHED) {
        throw unfit instanceof IllegalArgumentException
            ? unfit
            : new IllegalArgumentException("it is not a JWK set", unfit);
      }
    }
  }

  private void addPem(@Nullable String id, String text) {
    for (PublicKey key : PublicKeys.inPem(text)) {
      offer(() -> add(id, algorithmsFor(PublicKeys.typeOf(key)).get(0), PublicKeys.pemOf(key)));
    }
  }

  /** The library reads no {@code key_ops}, and goes by {@code alg} whatever the key's type. */
  private void addJwk(JsonObject key) {
    if (!key.getString("use", "sig").equals("sig")
        || !key.getJsonArray("key_ops", JsonArray.of("verify")).contains("verify")) {
      return;
    }
    // The library would drop a key once its certificate has expired, and reads only RSA's.
    PublicKey certified =
        key.containsKey("x5c") && !key.containsKey("n") && !key.containsKey("x")
            ? PublicKeys.inCertificate(key.getJsonArray("x5c").getString(0))
            : null;
    key.remove("x5c");
    String type = certified == null ? typeOf(key) : PublicKeys.typeOf(certified);
    List<String> fitting = algorithmsFor(type);
    String algorithm = key.getString("alg", fitting.isEmpty() ? "" : fitting.get(0));
    if (!fitting.contains(algorithm)) {
      return;
    }
    if (certified != null) {
      add(key.getString("kid"), algorithm, PublicKeys.pemOf(certified));
      return;
    }
    if (type.equals("RSA")) {
      PublicKeys.checkModulus(new BigInteger(1, bytesOf(key, "n")));
    } else if (type.equals("oct") && bytesOf(key, "k").length < LEAST_SECRET_BYTES) {
      throw new IllegalArgumentException("a shared secret needs at least 32 bytes");
    }
    keys.addJwk(key.put("kid", key.getString("kid")).put("alg", algorithm));
  }

  private void add(@Nullable String id, String algorithm, String text) {
    keys.addPubSecKey(
        new PubSecKeyOptions().setId(id).setAlgorithm(algorithm).setBuffer(Buffer.buffer(text)));
  }

  private static String typeOf(JsonObject key) {
    String type = key.getString("kty");
    return type.equals("EC") || type.equals("OKP") ? type + " " + key.getString("crv") : type;
  }

  /** The usual one comes first. */
  private List<String> algorithmsFor(String type) {
    return switch (type) {
      case "RSA" -> List.of("RS256", "RS384", "RS512", "PS256", "PS384", "PS512");
      case "oct" -> trust == Trust.PUBLISHED ? List.of() : List.of("HS256", "HS384", "HS512");
      case "EC P-256" -> List.of("ES256");
      case "EC P-384" -> List.of("ES384");
      case "EC P-521" -> List.of("ES512");
      case "OKP Ed25519", "OKP Ed448" -> List.of("EdDSA");
      default -> List.of();
    };
  }

  private static byte[] bytesOf(JsonObject key, String member) {
    try {
      return Base64.getUrlDecoder().decode(key.getString(member));
    } catch (RuntimeException unreadable) {
      throw new IllegalArgumentException("a key's " + member + " is not base64url", unreadable);
    }
  }
}
