package dev.roomhub.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests listen on loopback only, so other machines exist here just as addresses. */
class LocalRequestsTest {
  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, 127.0.0.2, true",
    "0:0:0:0:0:0:0:1, 0:0:0:0:0:0:0:1, true",
    "192.0.2.7, 192.0.2.7, true",
    "192.0.2.8, 192.0.2.7, false",
    "fe80:0:0:0:0:0:0:2%eth0, fe80:0:0:0:0:0:0:1%eth0, false"
  })
  void onlyLoopbackAndTheDialledAddressAreThisMachine(String peer, String dialled, boolean own) {
    assertThat(LocalRequests.isOwn(peer, dialled)).isEqualTo(own);
  }
}
