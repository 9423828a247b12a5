package dev.roomhub.gateway.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AddressLimitsTest {
  private final TrustedProxies proxies = new TrustedProxies(List.of("10.0.0.0/8", "::1"));
  private final AddressLimits addresses = new AddressLimits();

  private String client(String peer, String... forwardedFor) {
    return proxies.client(peer, List.of(forwardedFor));
  }

  @Test
  void theClientIsTheRightmostHopThatIsNotTrusted() {
    String client = client("192.0.2.1");
    assertThat(client("10.1.1.1", "198.51.100.9, 192.0.2.1, 10.2.2.2")).isEqualTo(client);
    assertThat(client("::1", "198.51.100.9", " 192.0.2.1:4711")).isEqualTo(client);
    assertThat(client("192.0.2.1", "198.51.100.9")).isEqualTo(client);
    assertThat(client("10.1.1.1", "::ffff:192.0.2.1")).isEqualTo(client);
    assertThat(client("10.1.1.1", "192.0.2.1, unknown")).isEqualTo(client("10.1.1.1"));
  }

  @Test
  void anIpv6NetworkIsOneClient() {
    assertThat(client("10.1.1.1", "[2001:db8::1]:80"))
        .isEqualTo(client("2001:db8::ffff:2"))
        .isNotEqualTo(client("2001:db8:0:1::1"));
  }

  @Test
  void onlyLoopbackWithoutTheHeaderIsExempt() {
    assertThat(client("127.0.0.1")).isNull();
    assertThat(client("127.0.0.1", "192.0.2.1")).isNotNull();
    assertThat(client("::1", "127.0.0.1")).isNotNull();
  }

  @Test
  void anAddressHasAThousandSockets() {
    for (int i = 0; i < AddressLimits.SOCKETS; i++) {
      assertThat(addresses.admit(addresses.opened("school"), 0)).isNull();
    }
    AddressLimits.Address school = addresses.opened("school");
    assertThat(addresses.admit(school, 0)).hasMessageContaining("open connections");
    assertThat(addresses.admit(addresses.opened("home"), 0)).isNull();
    addresses.closed(school);
    addresses.closed(school);
    assertThat(addresses.admit(addresses.opened("school"), 0)).isNull();
  }

  @Test
  void allowancesOutlastASocketButTheTableIsBounded() {
    AddressLimits.Address first = addresses.opened("first");
    assertThat(first.take(AddressLimits.Use.ROOMS, 300, 0)).isTrue();
    addresses.closed(first);
    assertThat(addresses.opened("first").take(AddressLimits.Use.ROOMS, 1, 0)).isFalse();
    for (int i = 0; i < 2 * AddressLimits.REMEMBERED; i++) {
      addresses.closed(addresses.opened("visitor " + i));
    }
    assertThat(addresses.size()).isEqualTo(AddressLimits.REMEMBERED + 1);
  }
}
