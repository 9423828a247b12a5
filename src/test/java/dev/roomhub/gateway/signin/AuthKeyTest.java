package dev.roomhub.gateway.signin;

import static dev.roomhub.gateway.signin.Certificates.selfSigned;
import static dev.roomhub.gateway.signin.Tokens.annsToken;
import static dev.roomhub.gateway.signin.Tokens.encoded;
import static dev.roomhub.gateway.signin.Tokens.join;
import static dev.roomhub.gateway.signin.Tokens.json;
import static dev.roomhub.gateway.signin.Tokens.token;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(VertxExtension.class)
class AuthKeyTest {
  private static Vertx vertx;
  private static KeyPair rsa;
  private static KeyPair otherRsa;

  @BeforeAll
  static void makeKeys(Vertx shared) throws GeneralSecurityException {
    vertx = shared;
    rsa = generate("RSA", 2048);
    otherRsa = generate("RSA", 2048);
  }

  private static KeyPair generate(String algorithm, int bits) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
    generator.initialize(bits);
    return generator.generateKeyPair();
  }

  private static SignIn hubWith(String file) {
    return hubWith(json(file));
  }

  private static SignIn hubWith(byte[] file) {
    return Tokens.signIn(vertx, file, new SignInRules(true, List.of(), List.of(), "name"));
  }

  private static String pem(KeyPair keys) {
    return "-----BEGIN PUBLIC KEY-----\r\n"
        + Base64.getMimeEncoder().encodeToString(keys.getPublic().getEncoded())
        + "\r\n-----END PUBLIC KEY-----\r\n";
  }

  private static String rsaJwk(KeyPair keys, String more) {
    String modulus = encoded(((RSAPublicKey) keys.getPublic()).getModulus().toByteArray());
    return "{'kty':'RSA','e':'AQAB','n':'" + modulus + "'," + more + "}";
  }

  private static String rs256(KeyPair keys) throws GeneralSecurityException {
    return annsToken("{'alg':'RS256'}", keys.getPrivate(), "SHA256withRSA");
  }

  private static void assertTakes(SignIn hub, String token) {
    assertThat(hub.check(join(token), 0).person().signedIn()).isTrue();
  }

  private static void assertDenies(SignIn hub, String token) {
    assertThatThrownBy(() -> hub.check(join(token), 0)).hasMessageContaining("not valid");
  }

  @Test
  void anRsaKeyAsPemOrJwkSetAllowsOneAlgorithm() throws GeneralSecurityException {
    for (String file : List.of(pem(rsa), "{'keys':[" + rsaJwk(rsa, "'kid':'k'") + "]}")) {
      SignIn hub = hubWith(file);

      assertTakes(hub, annsToken("{'alg':'RS256','kid':'k'}", rsa.getPrivate(), "SHA256withRSA"));
      assertDenies(hub, annsToken("{'alg':'RS512','kid':'k'}", rsa.getPrivate(), "SHA512withRSA"));
      assertDenies(hub, annsToken("{'alg':'rs256'}", rsa.getPrivate(), "SHA256withRSA"));
      assertDenies(hub, annsToken("{'alg':'none'}", rsa.getPrivate(), "SHA256withRSA"));
      assertDenies(hub, token("{'alg':'HS256'}", json("{'sub':'ann'}"), file.replace('\'', '"')));
    }
  }

  @Test
  void eachKeyOfAPemCountsButNoAuthorityOfAChain() throws GeneralSecurityException {
    String own = Certificates.pem(selfSigned(rsa));
    String other = Certificates.pem(selfSigned(otherRsa));
    for (String file : List.of(own + other, pem(rsa) + pem(otherRsa), own + own + pem(otherRsa))) {
      assertTakes(hubWith(file), rs256(rsa));
      assertTakes(hubWith(file), rs256(otherRsa));
      assertDenies(hubWith(file), token("{'alg':'HS256'}", json("{'sub':'ann'}"), file.strip()));
    }
    String leaf = Certificates.pem(Certificates.issue("leaf", rsa, "site", otherRsa));
    for (String file : List.of(leaf, leaf + other, "subject=CN = site\n" + other + leaf)) {
      assertTakes(hubWith(file), rs256(rsa));
      assertDenies(hubWith(file), rs256(otherRsa));
    }
  }

  @Test
  void certificatesInJsonGoByTheirIdsAndOutliveTheirDates() throws GeneralSecurityException {
    String own = selfSigned(rsa);
    String other = selfSigned(otherRsa);
    for (String file :
        List.of(
            "{'a':'%s','b':'%s'}"
                .formatted(Certificates.pem(own), Certificates.pem(other))
                .replace("\n", "\\n"),
            "{'keys':[{'kid':'a','x5c':['%s','%s']},{'kid':'b','kty':'RSA','x5c':['%2$s']}]}"
                .formatted(own, other),
            "{'keys':[%s,%s]}"
                .formatted(
                    rsaJwk(rsa, "'kid':'a','x5c':['" + own + "']"),
                    rsaJwk(otherRsa, "'kid':'b','x5c':['" + other + "']")))) {
      SignIn hub = hubWith(file);

      assertTakes(hub, annsToken("{'alg':'RS256','kid':'a'}", rsa.getPrivate(), "SHA256withRSA"));
      assertTakes(
          hub, annsToken("{'alg':'RS256','kid':'b'}", otherRsa.getPrivate(), "SHA256withRSA"));
      assertDenies(
          hub, annsToken("{'alg':'RS256','kid':'a'}", otherRsa.getPrivate(), "SHA256withRSA"));
    }
  }

  @Test
  void aCertificatesKeyFixesItsAlgorithm() throws GeneralSecurityException {
    KeyPair ec = generate("EC", 384);
    String certificate = Certificates.issue("leaf", ec, "site", rsa);
    for (String file : List.of(Certificates.pem(certificate), "{'x5c':['" + certificate + "']}")) {
      assertTakes(
          hubWith(file),
          annsToken("{'alg':'ES384'}", ec.getPrivate(), "SHA384withECDSAinP1363Format"));
    }
    String asSecret = "{'kty':'oct','alg':'HS256','x5c':['" + certificate + "']}";
    assertThatThrownBy(() -> hubWith(asSecret)).hasMessageContaining("no key");
    assertThatThrownBy(() -> hubWith(certificate)).hasMessageContaining("must hold");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkChangesNothing(String encoding) throws GeneralSecurityException {
    Function<String, SignIn> saved =
        text ->
            hubWith(
                ("\uFEFF" + text.replace('\'', '"') + "\r\n").getBytes(Charset.forName(encoding)));

    assertTakes(saved.apply("{'keys':[" + rsaJwk(rsa, "'kid':'k'") + "]}"), rs256(rsa));
    assertTakes(saved.apply(pem(rsa)), rs256(rsa));
    assertTakes(saved.apply(Tokens.SECRET), token("{'sub':'ann'}"));
    String bare = selfSigned(rsa);
    assertThatThrownBy(() -> saved.apply(bare)).hasMessageContaining("must hold");
  }

  @Test
  void aTokenCannotBringItsOwnKey() throws GeneralSecurityException {
    String header = "{'alg':'RS256','jwk':" + rsaJwk(otherRsa, "'use':'sig'") + "}";

    assertDenies(hubWith(pem(rsa)), annsToken(header, otherRsa.getPrivate(), "SHA256withRSA"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'use':'enc'",
        "'key_ops':['encrypt','wrapKey']",
        "'key_ops':[]",
        "'use':'sig','key_ops':['encrypt']",
        "'use':'enc','key_ops':['verify']",
        "'alg':'RSA-OAEP'",
        "'alg':'none'",
        "'alg':'HS256','k':'YSBzZWNyZXQgdGhhdCB0aGUgc2l0ZSBhbmQgdGhlIGh1YiBzaGFyZQ'"
      })
  void aKeyForAnotherPurposeChecksNothing(String purpose) throws GeneralSecurityException {
    String other = rsaJwk(otherRsa, purpose);
    SignIn hub = hubWith("{'keys':[" + other + "," + rsaJwk(rsa, "'key_ops':['verify']") + "]}");

    assertTakes(hub, rs256(rsa));
    assertDenies(hub, rs256(otherRsa));
    assertDenies(hub, token("{'sub':'ann'}"));
    assertThatThrownBy(() -> hubWith(other)).hasMessageContaining("no key");
  }

  @ParameterizedTest
  @CsvSource({"256,256", "384,384", "521,512"})
  void anEcKeyAllowsTheAlgorithmOfItsCurve(int curve, int hash) throws GeneralSecurityException {
    KeyPair keys = generate("EC", curve);
    ECPublicKey key = (ECPublicKey) keys.getPublic();
    String jwk =
        ("{'kty':'EC','crv':'P-" + curve + "'")
            + (",'x':'" + encoded(key.getW().getAffineX().toByteArray()) + "'")
            + (",'y':'" + encoded(key.getW().getAffineY().toByteArray()) + "'");
    String token =
        annsToken(
            "{'alg':'ES" + hash + "'}", keys.getPrivate(), "SHA" + hash + "withECDSAinP1363Format");
    String zeros = token.replaceFirst("[^.]*$", encoded(new byte[(curve + 7) / 8 * 2]));

    for (String file : List.of(pem(keys), jwk + "}")) {
      assertTakes(hubWith(file), token);
      assertDenies(hubWith(file), zeros);
    }
    assertThatThrownBy(() -> hubWith(jwk + ",'alg':'ES" + (hash == 256 ? 384 : 256) + "'}"))
        .hasMessageContaining("no key");
  }

  @ParameterizedTest
  @CsvSource({"Ed25519,32", "Ed448,57"})
  void anEdwardsKeyAllowsEdDsa(String curve, int bytes) throws GeneralSecurityException {
    KeyPair keys = KeyPairGenerator.getInstance(curve).generateKeyPair();
    byte[] der = keys.getPublic().getEncoded();
    String point = encoded(Arrays.copyOfRange(der, der.length - bytes, der.length));

    assertTakes(hubWith(pem(keys)), annsToken("{'alg':'EdDSA'}", keys.getPrivate(), curve));
    assertTakes(
        hubWith("{'kty':'OKP','crv':'" + curve + "','x':'" + point + "'}"),
        annsToken("{'alg':'EdDSA'}", keys.getPrivate(), curve));
  }

  @Test
  void aKeyThatCouldBeGuessedIsRefused() throws GeneralSecurityException {
    KeyPair small = generate("RSA", 1024);
    for (String file :
        List.of(
            pem(small),
            Certificates.pem(selfSigned(small)),
            rsaJwk(small, "'use':'sig'"),
            "{'kty':'oct','k':'" + encoded(new byte[31]) + "'}")) {
      assertThatThrownBy(() -> hubWith(file), "%s", file).hasMessageContaining("at least");
    }
    assertTakes(
        hubWith("{'kty':'oct','k':'" + encoded(json(Tokens.SECRET)) + "'}"),
        token("{'sub':'ann'}"));
  }

  @Test
  void whatIsPublicIsNeverTakenForASecret() throws GeneralSecurityException {
    Base64.Encoder base64 = Base64.getEncoder();
    String jwk = rsaJwk(rsa, "'use':'sig'");
    for (String file :
        List.of(
            base64.encodeToString(rsa.getPublic().getEncoded()),
            base64.encodeToString(generate("RSA", 1024).getPublic().getEncoded()),
            base64.encodeToString(generate("EC", 256).getPublic().getEncoded()),
            base64.encodeToString(generate("EdDSA", 255).getPublic().getEncoded()),
            base64.encodeToString(json(pem(rsa))),
            base64.encodeToString(json(jwk)),
            "JWKS=" + jwk,
            "https://site.example/.well-known/jwks.json")) {
      assertThatThrownBy(() -> hubWith(file), "%s", file).hasMessageContaining("must hold");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "short",
        "{'keys':[]}",
        "{'keys':[{'kty':'odd'}]}",
        "{'keys':[{'kty':'RSA'}]}",
        "{",
        "-----BEGIN CERTIFICATE----- and so on, for long"
      })
  void aFileWithoutAUsableKeyIsRefused(String file) {
    assertThatThrownBy(() -> hubWith(file)).isInstanceOf(IllegalArgumentException.class);
  }
}
