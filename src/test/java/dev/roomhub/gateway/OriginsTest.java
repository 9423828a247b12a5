package dev.roomhub.gateway;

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
