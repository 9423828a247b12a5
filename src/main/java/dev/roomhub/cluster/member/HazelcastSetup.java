package dev.roomhub.cluster.member;

import com.hazelcast.config.AdvancedNetworkConfig;
import com.hazelcast.config.ClasspathXmlConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.DiscoveryStrategyConfig;
import com.hazelcast.config.FileSystemXmlConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.spi.MemberAddressProvider;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** Starts this node's Hazelcast member from cluster.xml and the options. */
public final class HazelcastSetup {
  /** A member attribute, with the format of the entries in {@code roomhub.places}. */
  private static final String PLACES_FORMAT = "roomhub.placesFormat";

  private static final String OWN_PLACES_FORMAT = "1";

  /** Another, with that of the deltas that it can apply to entries of {@code roomhub.rooms}. */
  private static final String DELTA_FORMAT = "roomhub.deltaFormat";

  private static final String OWN_DELTA_FORMAT = "1";

  private HazelcastSetup() {}

  /** Any member may have to run its entry processor, and to make or restore a quick room. */
  public static boolean allKnowQuickMatch(HazelcastInstance hazelcast) {
    return allHave(hazelcast, PLACES_FORMAT, OWN_PLACES_FORMAT);
  }

  /** Any member may come to keep an entry, or its backup. */
  public static boolean allKnowEntryDeltas(HazelcastInstance hazelcast) {
    return allHave(hazelcast, DELTA_FORMAT, OWN_DELTA_FORMAT);
  }

  private static boolean allHave(HazelcastInstance hazelcast, String attribute, String value) {
    return hazelcast.getCluster().getMembers().stream()
        .allMatch(member -> value.equals(member.getAttribute(attribute)));
  }

  /** Blocks until the member has joined the others or found that it is the first. */
  public static HazelcastInstance start(ClusterSettings settings) {
    // Hazelcast logs before it has read its settings.
    System.getProperties().putIfAbsent("hazelcast.logging.type", "slf4j");
    Config config = read(settings);
    if (!config.getAdvancedNetworkConfig().isEnabled()) {
      throw new IllegalArgumentException(
          "--cluster-config must have <advanced-network enabled=\"true\">, as cluster.xml does");
    }
    // Rooms are handed over first, so the hub's own hook must decide when Hazelcast stops.
    config.setProperty("hazelcast.shutdownhook.enabled", "false");
    config.setProperty("hazelcast.phone.home.enabled", "false");
    // Beside a longer one, HazelcastTimings' beats would pass for jumps of the clock.
    config.setProperty("hazelcast.heartbeat.interval.seconds", "1");
    config.getMemberAttributeConfig().setAttribute(MemberBus.NODE_ID, UUID.randomUUID().toString());
    config.getMemberAttributeConfig().setAttribute(PLACES_FORMAT, OWN_PLACES_FORMAT);
    config.getMemberAttributeConfig().setAttribute(DELTA_FORMAT, OWN_DELTA_FORMAT);
    return settings.clustered() ? startMember(config, settings) : startAlone(config);
  }

  private static Config read(ClusterSettings settings) {
    Path file = settings.config();
    try {
      return file == null || !settings.clustered()
          ? new ClasspathXmlConfig(HazelcastSetup.class.getClassLoader(), "cluster.xml")
          : new FileSystemXmlConfig(file.toFile());
    } catch (FileNotFoundException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hazelcast always listens; here on loopback, under a name that no other member can guess. */
  private static HazelcastInstance startAlone(Config config) {
    config.setClusterName(UUID.randomUUID().toString());
    bind(config, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return Hazelcast.newHazelcastInstance(config);
  }

  private static HazelcastInstance startMember(Config config, ClusterSettings settings) {
    InetSocketAddress address = new InetSocketAddress(settings.bind(), settings.port());
    bind(config, address);
    NameDiscovery discovery = new NameDiscovery(settings.members(), settings.port());
    JoinConfig join = config.getAdvancedNetworkConfig().getJoin();
    join.getAutoDetectionConfig().setEnabled(false);
    join.getMulticastConfig().setEnabled(false);
    // Also for a first node with no members, since Hazelcast admits only those that join alike.
    if (!settings.members().isEmpty() || !joinsByItself(join)) {
      join.getTcpIpConfig().setEnabled(false);
      config.setProperty("hazelcast.discovery.enabled", "true");
      join.getDiscoveryConfig().addDiscoveryStrategyConfig(new DiscoveryStrategyConfig(discovery));
    }
    // The bus port is a member attribute, so it is chosen now and held until the bus starts.
    try (ServerSocket busPort = reserve(address.getAddress(), settings.busPort())) {
      // Hazelcast would report a taken port with a stack trace.
      reserve(address.getAddress(), settings.port()).close();
      config
          .getMemberAttributeConfig()
          .setAttribute(MemberBus.BUS_PORT, String.valueOf(busPort.getLocalPort()));
      HazelcastInstance hazelcast = Hazelcast.newHazelcastInstance(config);
      HazelcastTimings.shorten(hazelcast);
      if (settings.minNodes() == 1) {
        StartupBarrier.await(hazelcast, discovery);
      }
      return hazelcast;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean joinsByItself(JoinConfig join) {
    return join.getTcpIpConfig().isEnabled()
        || join.getKubernetesConfig().isEnabled()
        || join.getDiscoveryConfig().isEnabled();
  }

  private static ServerSocket reserve(InetAddress address, int port) {
    try {
      return new ServerSocket(port, 1, address);
    } catch (IOException e) {
      throw new PortException(port, e);
    }
  }

  private static void bind(Config config, InetSocketAddress address) {
    AdvancedNetworkConfig network = config.getAdvancedNetworkConfig();
    var endpoint =
        (ServerSocketEndpointConfig)
            Objects.requireNonNull(network.getEndpointConfigs().get(EndpointQualifier.MEMBER));
    endpoint.setPort(address.getPort()).setPortAutoIncrement(false);
    if (address.getAddress().isAnyLocalAddress()) {
      // Hazelcast then picks the address that it tells the others.
      config.setProperty("hazelcast.socket.server.bind.any", "true");
    } else {
      network
          .getMemberAddressProviderConfig()
          .setEnabled(true)
          .setImplementation(new FixedAddress(address));
    }
  }

  private record FixedAddress(InetSocketAddress address) implements MemberAddressProvider {
    @Override
    public InetSocketAddress getBindAddress() {
      return address;
    }

    @Override
    public InetSocketAddress getBindAddress(EndpointQualifier qualifier) {
      return address;
    }

    @Override
    public InetSocketAddress getPublicAddress() {
      return address;
    }

    @Override
    public InetSocketAddress getPublicAddress(EndpointQualifier qualifier) {
      return address;
    }
  }
}
