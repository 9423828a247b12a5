package dev.roomhub.cluster.member;

import com.hazelcast.cluster.Address;
import com.hazelcast.cluster.Cluster;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.spi.discovery.DiscoveryNode;
import java.io.IOException;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Nodes that start at the same moment can each found a cluster, and merge seconds later. With no
 * quorum to keep them from it, both would run rooms meanwhile, and one code could make two.
 */
final class StartupBarrier {
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int CONNECT_MS = 500;

  private StartupBarrier() {}

  /** Blocks until the cluster has as many members as are listening, or gives up. */
  static void await(HazelcastInstance hazelcast, NameDiscovery discovery) {
    long since = System.nanoTime();
    Cluster cluster = hazelcast.getCluster();
    while (cluster.getMembers().size() < countListening(cluster, discovery)
        && System.nanoTime() - since < TIMEOUT_NANOS) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** A node need not list itself. */
  private static long countListening(Cluster cluster, NameDiscovery discovery) {
    Set<Address> addresses = new HashSet<>(Set.of(cluster.getLocalMember().getAddress()));
    for (DiscoveryNode node : discovery.discoverNodes()) {
      addresses.add(node.getPrivateAddress());
    }
    return addresses.stream().filter(StartupBarrier::isListening).count();
  }

  private static boolean isListening(Address address) {
    try (Socket socket = new Socket()) {
      socket.connect(address.getInetSocketAddress(), CONNECT_MS);
      return true;
    } catch (IOException absent) {
      return false;
    }
  }
}
