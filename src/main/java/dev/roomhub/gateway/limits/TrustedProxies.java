package dev.roomhub.gateway.limits;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whose X-Forwarded-For header counts, and so which address a socket's limits belong to. */
public final class TrustedProxies {
  private static final Pattern PORT = Pattern.compile("^([\\d.]+|\\[.*]):\\d+$");
  private static final int NETWORK_BYTES = 8;

  private final List<IpSubnetFilterRule> ranges;

  /**
   * Each is a numeric address or a CIDR range.
   *
   * @throws IllegalArgumentException if one is neither
   */
  public TrustedProxies(List<String> ranges) {
    this.ranges = ranges.stream().map(TrustedProxies::range).toList();
  }

  private static IpSubnetFilterRule range(String text) {
    String[] parts = text.strip().split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (address == null) {
      throw new IllegalArgumentException("not an address");
    }
    int bits = parts.length > 1 ? Integer.parseInt(parts[1]) : 8 * address.getAddress().length;
    return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
  }

  /**
   * The name under which a client is counted, or null for one on this machine. Hops are read from
   * the right, since a client can write anything to the left of what a trusted proxy added.
   */
  public @Nullable String client(String peer, List<String> forwardedFor) {
    InetAddress client = NetUtil.createInetAddressFromIpAddressString(peer);
    if (client == null) {
      return peer;
    }
    if (forwardedFor.isEmpty() && client.isLoopbackAddress()) {
      return null;
    }
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && trusts(client); i--) {
      String bare = PORT.matcher(hops[i].strip()).replaceFirst("$1");
      InetAddress hop = NetUtil.createInetAddressFromIpAddressString(bare);
      if (hop == null) {
        break;
      }
      client = hop;
    }
    // One IPv6 subscriber has a whole /64.
    byte[] bytes = client.getAddress();
    return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, NETWORK_BYTES));
  }

  private boolean trusts(InetAddress address) {
    return ranges.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
  }
}
