package dev.roomhub.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a key file. Each key allows one algorithm, whatever a token asks for. */
final class AuthKey {
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----");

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
  private static final int LEAST_RSA_BITS = 2048;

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
        RSAPublicKey key = (RSAPublicKey) KeyFactory.getInstance("RSA").generatePublic(spec);
        checkModulus(key.getModulus());
        return "RS256";
      }
    } catch (GeneralSecurityException neither) {
      throw new IllegalArgumentException("its public key is neither RSA nor EC", neither);
    }
  }

  private static void checkModulus(BigInteger modulus) {
    if (modulus.bitLength() < LEAST_RSA_BITS) {
      throw new IllegalArgumentException("an RSA key needs at least 2048 bits");
    }
  }

  private static JWTAuthOptions jwks(String text) {
    List<JsonObject> keys = signatureKeys(text);
    for (JsonObject key : keys) {
      if (key.getString("kty").equals("RSA")) {
        checkModulus(new BigInteger(1, bytesOf(key, "n")));
      } else if (key.getString("kty").equals("oct")
          && bytesOf(key, "k").length < LEAST_SECRET_BYTES) {
        throw new IllegalArgumentException("a shared secret needs at least 32 bytes");
      }
    }
    return new JWTAuthOptions().setJwks(keys);
  }

  /** The library reads no {@code key_ops}, and goes by {@code alg} whatever the key's type. */
  private static List<JsonObject> signatureKeys(String text) {
    List<JsonObject> keys = new ArrayList<>();
    try {
      JsonObject set = new JsonObject(text);
      for (Object each : set.getJsonArray("keys", JsonArray.of(set))) {
        JsonObject key = (JsonObject) each;
        List<String> fitting = algorithmsFor(key);
        if (!fitting.isEmpty()
            && key.getString("use", "sig").equals("sig")
            && key.getJsonArray("key_ops", JsonArray.of("verify")).contains("verify")) {
          String algorithm = key.getString("alg", fitting.get(0));
          if (fitting.contains(algorithm)) {
            keys.add(key.put("alg", algorithm));
          }
        }
      }
    } catch (RuntimeException notJwks) {
      throw new IllegalArgumentException("it is not a JWK set", notJwks);
    }
    return keys;
  }

  /** The usual one comes first. */
  private static List<String> algorithmsFor(JsonObject key) {
    String type = key.getString("kty");
    return switch (type.equals("EC") || type.equals("OKP")
        ? type + " " + key.getString("crv")
        : type) {
      case "RSA" -> List.of("RS256", "RS384", "RS512", "PS256", "PS384", "PS512");
      case "oct" -> List.of("HS256", "HS384", "HS512");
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
