package dev.roomhub.cluster.member;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import io.vertx.core.Completable;
import io.vertx.core.eventbus.EventBusOptions;
import io.vertx.core.spi.cluster.NodeInfo;
import io.vertx.core.spi.cluster.RegistrationInfo;
import io.vertx.spi.cluster.hazelcast.HazelcastClusterManager;
import java.util.List;

/**
 * Routes the clustered event bus by Hazelcast's member list alone. A clustered address is a node's
 * id, alone or before a slash. The stock manager looks addresses up in maps, which stall while a
 * node is frozen and can lose entries in a merge; frames must depend on neither.
 */
public final class MemberBus extends HazelcastClusterManager {
  /** The member attribute in which Vert.x looks for a node's id. It is new at each start. */
  public static final String NODE_ID = "__vertx.nodeId";

  static final String BUS_PORT = "roomhub.busPort";

  /** A connection that was cut is given up soon, so that a healed link starts afresh. */
  private static final int GIVE_UP_MS = 4000;

  public MemberBus(HazelcastInstance hazelcast) {
    super(hazelcast);
  }

  public EventBusOptions options(String bind) {
    return new EventBusOptions()
        .setHost(bind)
        .setPort(busPort(getHazelcastInstance().getCluster().getLocalMember()))
        .setConnectTimeout(GIVE_UP_MS / 2)
        .setTcpUserTimeout(GIVE_UP_MS)
        .setClusterPingInterval(GIVE_UP_MS)
        .setClusterPingReplyInterval(GIVE_UP_MS);
  }

  @Override
  public void getRegistrations(String address, Completable<List<RegistrationInfo>> result) {
    result.succeed(List.of(new RegistrationInfo(address.split("/", 2)[0], 0, false)));
  }

  @Override
  public void addRegistration(String address, RegistrationInfo info, Completable<Void> done) {
    done.succeed();
  }

  @Override
  public void removeRegistration(String address, RegistrationInfo info, Completable<Void> done) {
    done.succeed();
  }

  /**
   * The stock put fails if its partition moves meanwhile. Nobody reads it, so the start goes on.
   */
  @Override
  public void setNodeInfo(NodeInfo info, Completable<Void> done) {
    super.setNodeInfo(info, (stored, failure) -> done.succeed());
  }

  @Override
  public void getNodeInfo(String nodeId, Completable<NodeInfo> result) {
    for (Member member : getHazelcastInstance().getCluster().getMembers()) {
      if (nodeId.equals(member.getAttribute(NODE_ID))) {
        result.succeed(new NodeInfo(member.getAddress().getHost(), busPort(member), null));
        return;
      }
    }
    result.fail("Not a member of the cluster");
  }

  private static int busPort(Member member) {
    return Integer.parseInt(member.getAttribute(BUS_PORT));
  }
}
