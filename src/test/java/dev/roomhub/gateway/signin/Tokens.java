package dev.roomhub.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** JWTs made without the library that checks them. JSON is written with single quotes. */
final class Tokens {
  static final String SECRET = "a secret that the site and the hub share";

  static final class CopiesInMemory implements KeyRing.Copies {
    private final Map<String, byte[]> answers = new ConcurrentHashMap<>();

    @Override
    public byte[] read(String url) {
      return answers.get(url);
    }

    @Override
    public void write(String url, byte[] answer) {
      answers.put(url, answer);
    }
  }

  private Tokens() {}

  /** With the keys that a file of those bytes holds. */
  static SignIn signIn(Vertx vertx, byte[] keyFile, SignInRules rules) {
    try {
      Path file = Files.write(Files.createTempFile("roomhub-", ".key"), keyFile);
      try (KeyRing keys = KeyRing.open(vertx, new KeySource.File(file), new CopiesInMemory())) {
        return new SignIn(keys, rules);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String encoded(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  static String token(String claims) {
    return token("{'alg':'HS256'}", json(claims), SECRET);
  }

  static String token(String header, byte[] claims, String secret) {
    String body = encoded(json(header)) + "." + encoded(claims);
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
      return body + "." + encoded(mac.doFinal(body.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static String annsToken(String header, PrivateKey key, String algorithm)
      throws GeneralSecurityException {
    String body = encoded(json(header)) + "." + encoded(json("{'sub':'ann'}"));
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(key);
    signature.update(body.getBytes(UTF_8));
    return body + "." + encoded(signature.sign());
  }

  static Join join(String token) {
    return join("a secret of this device", token, false);
  }

  static Join join(String person, String token, boolean resume) {
    String text =
        "{'t':'join','protocol':1,'spec':{'namespace':'a'},'page':'12345678','name':'Typed',"
            + ("'person':'" + person + "','auth':'" + token + "','resume':" + resume + "}");
    return (Join) ControlMessage.parse(new String(json(text), UTF_8));
  }
}
