package dev.roomhub.cluster.member;

import com.hazelcast.cluster.Address;
import com.hazelcast.config.properties.PropertyDefinition;
import com.hazelcast.logging.ILogger;
import com.hazelcast.spi.discovery.AbstractDiscoveryStrategy;
import com.hazelcast.spi.discovery.DiscoveryNode;
import com.hazelcast.spi.discovery.DiscoveryStrategy;
import com.hazelcast.spi.discovery.DiscoveryStrategyFactory;
import com.hazelcast.spi.discovery.SimpleDiscoveryNode;
import dev.roomhub.telemetry.RareLog;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Finds members by name. Hazelcast's own list takes one address for each name; this takes them all,
 * and looks again whenever Hazelcast searches for a cluster to join or to merge with.
 */
@SuppressWarnings("rawtypes") // Hazelcast's interface has a raw Comparable
final class NameDiscovery extends AbstractDiscoveryStrategy implements DiscoveryStrategyFactory {
  private static final RareLog LOG = new RareLog(NameDiscovery.class);

  private final List<String> members;
  private final int defaultPort;

  NameDiscovery(List<String> members, int defaultPort) {
    super(com.hazelcast.logging.Logger.noLogger(), Map.of());
    this.members = members;
    this.defaultPort = defaultPort;
  }

  @Override
  public Iterable<DiscoveryNode> discoverNodes() {
    List<DiscoveryNode> nodes = new ArrayList<>();
    for (String member : members) {
      URI uri = URI.create("//" + member);
      int port = uri.getPort() < 0 ? defaultPort : uri.getPort();
      try {
        for (InetAddress found : InetAddress.getAllByName(uri.getHost())) {
          // Without its name, so that it equals the address under which that member knows itself.
          InetAddress bare = InetAddress.getByAddress(found.getAddress());
          nodes.add(new SimpleDiscoveryNode(new Address(bare, port)));
        }
      } catch (UnknownHostException e) {
        LOG.warn("The member name " + uri.getHost() + " has no address yet");
      }
    }
    return nodes;
  }

  @Override
  public Class<? extends DiscoveryStrategy> getDiscoveryStrategyType() {
    return NameDiscovery.class;
  }

  @Override
  public DiscoveryStrategy newDiscoveryStrategy(
      DiscoveryNode local, ILogger logger, Map<String, Comparable> properties) {
    return this;
  }

  @Override
  public Collection<PropertyDefinition> getConfigurationProperties() {
    return List.of();
  }
}
