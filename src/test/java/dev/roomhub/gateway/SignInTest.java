package dev.roomhub.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.ControlMessage;
import dev.roomhub.protocol.Join;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class SignInTest {
  private static String encoded(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  private static Join join(String person, String token) {
    String text = "{'t':'join','protocol':1,'spec':{'namespace':'a'},'page':'12345678','person':'";
    return (Join)
        ControlMessage.parse(new String(json(text + person + "','auth':'" + token + "'}"), UTF_8));
  }

  private static Join signed(KeyPair keys, int bits) throws GeneralSecurityException {
    String body =
        encoded(json("{'alg':'RS" + bits + "','kid':'k'}"))
            + "."
            + encoded(json("{'sub':'ann','name':' A name of more than 24 characters'}"));
    Signature signature = Signature.getInstance("SHA" + bits + "withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(body.getBytes(UTF_8));
    return join("a secret of this device", body + "." + encoded(signature.sign()));
  }

  @Test
  void anRsaKeyAsPemOrJwkSetAllowsOneAlgorithm(Vertx vertx) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    KeyPair keys = generator.generateKeyPair();
    RSAPublicKey key = (RSAPublicKey) keys.getPublic();
    String pem =
        "-----BEGIN PUBLIC KEY-----\r\n"
            + Base64.getMimeEncoder().encodeToString(key.getEncoded())
            + "\r\n-----END PUBLIC KEY-----\r\n";
    String jwks =
        "{'keys':[{'kty':'RSA','kid':'k','e':'AQAB','n':'"
            + encoded(key.getModulus().toByteArray())
            + "'}]}";
    for (String file : List.of(pem, jwks)) {
      SignIn signIn = SignIn.withKey(vertx, json(file), true);
      Join checked = signIn.check(signed(keys, 256), 0);
      assertThat(checked.signedIn()).isTrue();
      assertThat(checked.name()).isEqualTo("A name of more than 24 c");
      assertThatThrownBy(() -> signIn.check(signed(keys, 512), 0))
          .hasMessageContaining("not valid");
    }
  }

  @Test
  void aFileWithoutAUsableKeyIsRefused(Vertx vertx) {
    for (String file :
        List.of(
            "",
            "short",
            "{'keys':[]}",
            "{'keys':[{'kty':'odd'}]}",
            "{",
            "-----BEGIN CERTIFICATE----- and so on, for long")) {
      assertThatThrownBy(() -> SignIn.withKey(vertx, json(file), true), "%s", file)
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aHubWithoutAKeyDeniesTokens() {
    assertThatThrownBy(() -> SignIn.GUESTS_ONLY.check(join("a secret of this device", "a.b.c"), 0))
        .hasMessageContaining("--auth-key");
  }

  @Test
  void noGuestsSecretIsAUsers() {
    assertThatThrownBy(() -> join("\\nann@example.com, a user", ""))
        .hasMessageContaining("printable");
  }
}
