package dev.roomhub.gateway.signin;

import static dev.roomhub.gateway.signin.Tokens.SECRET;
import static dev.roomhub.gateway.signin.Tokens.encoded;
import static dev.roomhub.gateway.signin.Tokens.json;
import static dev.roomhub.gateway.signin.Tokens.token;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(VertxExtension.class)
class KeyRingTest {
  private static final Duration NEVER = Duration.ofDays(1);
  private static final KeyRing.Pace WHEN_ASKED = new KeyRing.Pace(NEVER, Duration.ZERO);
  private static final String OCT = "{'kty':'oct','k':'" + encoded(json(SECRET)) + "'}";

  private record Key(String jwk, String token) {
    static Key named(String id) throws GeneralSecurityException {
      KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
      byte[] der = pair.getPublic().getEncoded();
      String point = encoded(Arrays.copyOfRange(der, der.length - 32, der.length));
      return new Key(
          "{'kty':'OKP','crv':'Ed25519','kid':'" + id + "','x':'" + point + "'}",
          Tokens.annsToken("{'alg':'EdDSA','kid':'" + id + "'}", pair.getPrivate(), "Ed25519"));
    }
  }

  private static Vertx vertx;
  private static Key old;
  private static Key next;

  private final AtomicInteger requests = new AtomicInteger();
  private final KeyRing.Copies copies = new Tokens.CopiesInMemory();
  private volatile HttpHandler answer;
  private HttpServer provider;
  private KeySource url;
  private KeyRing ring;

  @BeforeAll
  static void makeKeys(Vertx shared) throws GeneralSecurityException {
    vertx = shared;
    old = Key.named("old");
    next = Key.named("next");
  }

  @BeforeEach
  void startProvider() throws IOException {
    publish(old.jwk());
    provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    provider.createContext(
        "/",
        exchange -> {
          HttpHandler chosen = answer;
          requests.incrementAndGet();
          chosen.handle(exchange);
        });
    provider.start();
    url = KeySource.parse("http://127.0.0.1:" + provider.getAddress().getPort() + "/keys?private");
  }

  @AfterEach
  void stop() {
    provider.stop(0);
    if (ring != null) {
      ring.close();
    }
  }

  private static HttpHandler saying(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(json(body));
      exchange.close();
    };
  }

  private static String set(String... jwks) {
    return "{'keys':[" + String.join(",", jwks) + "]}";
  }

  private void publish(String... jwks) {
    answer = saying(200, set(jwks));
  }

  private void open(KeySource source, KeyRing.Pace pace) throws IOException {
    if (ring != null) {
      ring.close();
    }
    ring = KeyRing.open(vertx, source, copies, pace);
  }

  private static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(30))
        .until(condition);
  }

  private KeyRing.Lookup lookUp(String id) {
    KeyRing.Lookup lookup = ring.lookUp(id);
    await(lookup::isOver);
    return lookup;
  }

  private boolean takes(Key key) {
    return ring.keys().signed(key.token());
  }

  @Test
  void aWithdrawnKeyStopsWorkingUnaskedAndSoDoesTheLast() throws IOException {
    open(url, new KeyRing.Pace(Duration.ofMillis(20), Duration.ZERO));
    assertThat(List.of(takes(old), takes(next))).containsExactly(true, false);

    publish(next.jwk());
    await(() -> takes(next));
    assertThat(takes(old)).isFalse();

    publish();
    await(() -> !takes(next));
    assertThat(SignedToken.verify(ring.keys(), "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.")).isNull();
  }

  @Test
  void anUnknownKeyIsSoughtByARequestThatBeginsAfterItsToken() throws IOException {
    open(url, WHEN_ASKED);
    assertThat(ring.lookUp("old")).isNull();
    CompletableFuture<Boolean> go = new CompletableFuture<>();
    answer =
        exchange -> {
          go.join();
          saying(200, set(old.jwk())).handle(exchange);
        };
    ring.hurry();
    await(() -> requests.get() == 2);

    publish(old.jwk(), next.jwk());
    KeyRing.Lookup lookup = ring.lookUp("next");
    go.complete(true);
    await(lookup::isOver);

    assertThat(List.of(takes(old), takes(next), !lookup.hasFailed())).containsOnly(true);
  }

  @Test
  void aFloodOfUnknownKeysKeepsToThePace() throws IOException {
    long began = System.nanoTime();
    open(url, new KeyRing.Pace(NEVER, Duration.ofMillis(100)));
    await(
        () -> {
          for (int id = 0; id < 1000; id++) {
            assertThat(ring.lookUp("unknown " + id)).isNotNull();
          }
          return requests.get() > 4;
        });

    assertThat((long) requests.get())
        .isLessThanOrEqualTo(1 + (System.nanoTime() - began) / 100_000_000);
  }

  @Test
  void aProviderThatFailsLeavesTheLastGoodKeysInForce() throws IOException {
    open(url, WHEN_ASKED);
    for (HttpHandler failure :
        List.<HttpHandler>of(
            saying(500, set(next.jwk())),
            saying(200, ""),
            saying(200, "<html>Please sign in to this network</html>"),
            saying(200, "{'error':'try later'}"),
            saying(200, set(next.jwk()).substring(0, 40)),
            saying(200, set("7", "null", "{'kty':'RSA'}")),
            saying(200, SECRET),
            saying(200, set(OCT)),
            saying(200, set(next.jwk()) + " ".repeat(512 * 1024)),
            saying(200, set((next.jwk() + ",").repeat(256) + next.jwk())),
            exchange -> {
              publish(next.jwk());
              exchange.getResponseHeaders().add("Location", "/moved");
              saying(302, "").handle(exchange);
            },
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(new byte[4096]);
              }
            })) {
      answer = failure;

      assertThat(lookUp("next").hasFailed()).isTrue();
      assertThat(List.of(takes(old), !ring.keys().signed(token("{'sub':'ann'}"))))
          .containsOnly(true);
    }
    publish(next.jwk());
    assertThat(List.of(lookUp("next").hasFailed(), takes(old))).containsOnly(false);
  }

  @Test
  void aPublishedSecretOrAnUnfitKeyIsSkipped() throws IOException {
    publish(OCT, "{'kty':'RSA','e':'AQAB','n':'AQAB'}", "{'x5c':['AAAA']}", "7", old.jwk());
    open(url, WHEN_ASKED);

    assertThat(takes(old)).isTrue();
    assertThat(ring.keys().signed(token("{'sub':'ann'}"))).isFalse();
  }

  @Test
  void aStartWhileTheProviderIsDownHasItsLatestKeysIfItEverGaveAny() throws IOException {
    answer = saying(404, "");
    assertThatThrownBy(() -> open(url, WHEN_ASKED)).hasMessageContaining("404");
    publish();
    assertThatThrownBy(() -> open(url, WHEN_ASKED)).hasMessageContaining("no key");
    answer = saying(200, "{'issuer':'a','jwks_uri':'b'}");
    assertThatThrownBy(() -> open(url, WHEN_ASKED)).hasMessageContaining("jwks_uri");

    publish(old.jwk());
    open(url, WHEN_ASKED);
    publish(next.jwk());
    lookUp("next");
    provider.stop(0);
    assertThat(lookUp("third").hasFailed()).isTrue();
    open(url, WHEN_ASKED);

    assertThat(List.of(takes(old), takes(next))).containsExactly(false, true);
    assertThat(url.toString()).endsWith("/keys");
  }

  @Test
  void aChangedFileIsReadAgainButAFailedDownloadIsNoSecret(@TempDir Path folder)
      throws IOException {
    Path file = Files.write(folder.resolve("keys"), json(old.jwk()));
    open(new KeySource.File(file), WHEN_ASKED);

    Files.write(file, json(SECRET));
    lookUp("next");
    assertThat(ring.keys().signed(token("{'sub':'ann'}"))).isFalse();
    Files.delete(file);
    assertThat(lookUp("next").hasFailed()).isFalse();
    assertThat(takes(old)).isTrue();

    Files.write(file, json(next.jwk()));
    lookUp("next");
    assertThat(List.of(takes(old), takes(next))).containsExactly(false, true);
  }

  @Test
  void aChangedSecretIsSoughtAfterATokenThatItSigned(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("secret"), json("an older " + SECRET));
    open(new KeySource.File(file), WHEN_ASKED);
    SignIn hub = new SignIn(ring, new SignInRules(true, List.of(), List.of(), "name"));
    Files.write(file, json(SECRET));

    assertThatThrownBy(() -> hub.check(Tokens.join(token("{'sub':'ann'}")), 0))
        .hasMessageContaining("not valid");
    await(() -> ring.keys().signed(token("{'sub':'ann'}")));
  }

  /** These are only parsed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://site.example/keys",
        "http://127.0.0.1.site.example/keys",
        "http://localhost@site.example/keys",
        "https://user:password@site.example/keys",
        "ftp://localhost/keys",
        "https:///keys",
        "https://site.example/a b"
      })
  void aUrlThatIsUnsafeOrBrokenIsRefusedUnquoted(String text) {
    assertThatThrownBy(() -> KeySource.parse(text))
        .hasMessageContaining("URL")
        .hasMessageNotContaining("site.example");
  }

  @Test
  void aUrlIsToldFromAFile() {
    assertThat(List.of("HTTPS://site.example/a@b", "http://localhost:1/", "http://[::1]/k"))
        .allMatch(text -> KeySource.parse(text) instanceof KeyUrl);
    assertThat(List.of("keys.json", "https.pem", "C://keys/site.pem"))
        .allMatch(text -> KeySource.parse(text) instanceof KeySource.File);
  }
}
