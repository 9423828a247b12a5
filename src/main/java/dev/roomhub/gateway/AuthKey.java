package dev.roomhub.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.ECPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a key file. Each key allows one algorithm, whatever a token asks for. */
final class AuthKey {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----");

  /** What would be public must never be taken for a shared secret. */
  private static final Pattern OTHER_KEY =
      Pattern.compile("-----BEGIN|^(ssh-|ecdsa-|MII|MFkw|MHYw|MIGb|\\[)|[^\\x20-\\x7E]");

  private static final int LEAST_SECRET_BYTES = 32;

  private AuthKey() {}

  /**
   * The keys in a file's bytes.
   *
   * @throws IllegalArgumentException with a reason that does not quote the file
   */
  static JWTAuthOptions read(byte[] file) {
    String text = new String(file, ISO_8859_1).strip();
    Matcher pem = PEM.matcher(text);
    if (text.startsWith("{")) {
      return jwks(text);
    } else if (pem.find()) {
      return key(algorithmOf(Base64.getMimeDecoder().decode(pem.group(1))), pem.group());
    } else if (OTHER_KEY.matcher(text).find()) {
      throw new IllegalArgumentException(
          "it must hold a PEM that begins with BEGIN PUBLIC KEY, a JWK set, or one line of ASCII");
    } else if (text.length() < LEAST_SECRET_BYTES) {
      throw new IllegalArgumentException("a shared secret needs at least 32 characters");
    }
    return key("HS256", text);
  }

  private static JWTAuthOptions key(String algorithm, String text) {
    return new JWTAuthOptions()
        .addPubSecKey(
            new PubSecKeyOptions().setAlgorithm(algorithm).setBuffer(Buffer.buffer(text)));
  }

  private static String algorithmOf(byte[] der) {
    X509EncodedKeySpec spec = new X509EncodedKeySpec(der);
    try {
      try {
        ECPublicKey key = (ECPublicKey) KeyFactory.getInstance("EC").generatePublic(spec);
        return "ES" + Math.min(512, key.getParams().getCurve().getField().getFieldSize());
      } catch (InvalidKeySpecException notEc) {
        KeyFactory.getInstance("RSA").generatePublic(spec);
        return "RS256";
      }
    } catch (GeneralSecurityException neither) {
      throw new IllegalArgumentException("its public key is neither RSA nor EC", neither);
    }
  }

  private static JWTAuthOptions jwks(String text) {
    JWTAuthOptions options = new JWTAuthOptions();
    try {
      JsonObject set = new JsonObject(text);
      for (Object each : set.getJsonArray("keys", JsonArray.of(set))) {
        JsonObject key = (JsonObject) each;
        if (key.getString("use", "sig").equals("sig")) {
          options.addJwk(key.put("alg", key.getString("alg", usualAlgorithm(key))));
        }
      }
    } catch (RuntimeException notJwks) {
      throw new IllegalArgumentException("it is not a JWK set", notJwks);
    }
    return options;
  }

  private static String usualAlgorithm(JsonObject key) {
    return switch (key.getString("crv", key.getString("kty"))) {
      case "RSA" -> "RS256";
      case "oct" -> "HS256";
      case "P-384" -> "ES384";
      case "P-521" -> "ES512";
      case "Ed25519" -> "EdDSA";
      default -> "ES256";
    };
  }
}
