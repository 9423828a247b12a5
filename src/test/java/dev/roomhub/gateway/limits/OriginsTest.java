package dev.roomhub.gateway.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
  @ParameterizedTest
  @CsvSource({
    ", hub.example, true",
    "https://hub.example, HUB.example, true",
    "https://hub.example, hub.example:443, true",
    "http://[::1]:8080, [::1]:8080, true",
    "http://hub.example:81, hub.example, false",
    "https://hub.example.other.example, hub.example, false",
    "null, hub.example, false",
    "https://hub.example, , false"
  })
  void byDefaultThePageMustBeTheHubsOwn(String origin, String host, boolean allowed) {
    assertThat(Origins.allows(List.of(), origin, host)).isEqualTo(allowed);
  }

  @ParameterizedTest
  @CsvSource({
    "https://a.portal.example, true",
    "https://V6.game-1.Portal.example, true",
    "http://a.localhost:5173, true",
    "https://portal.example, false",
    "https://.portal.example, false",
    "https://*.portal.example, false",
    "https://evilportal.example, false",
    "https://a.portal.example.other.example, false",
    "https://other.example/.portal.example, false",
    "http://a.portal.example, false",
    "https://a.portal.example:8443, false",
    "http://a.localhost, false",
    "null, false"
  })
  void aPatternMatchesSubdomainsWithItsSchemeAndPort(String origin, boolean allowed) {
    List<String> patterns = List.of("https://*.portal.example", "http://*.localhost:5173");
    assertThat(Origins.allows(patterns, origin, "hub.example")).isEqualTo(allowed);
  }

  @Test
  void sandboxedFramesCanBeLetInWithoutOtherSites() {
    assertThat(Origins.allows(List.of("null"), "null", "hub.example")).isTrue();
    assertThat(Origins.allows(List.of("null"), "https://other.example", "hub.example")).isFalse();
  }

  @Test
  void aStarLetsEverySiteIn() {
    assertThat(Origins.allows(List.of("*"), "null", "hub.example")).isTrue();
  }
}
