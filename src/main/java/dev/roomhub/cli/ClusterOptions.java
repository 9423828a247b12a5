package dev.roomhub.cli;

import dev.roomhub.cluster.member.ClusterSettings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a node finds the others. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields by reflection
final class ClusterOptions {
  @Option(names = "--cluster", description = "Share rooms with other nodes. Needs --db.")
  private boolean cluster;

  @Option(
      names = "--members",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = OptionValues.Member.class,
      description = "The cluster ports of the nodes to join.")
  private @Nullable List<String> members;

  @Option(
      names = "--cluster-port",
      paramLabel = "PORT",
      converter = OptionValues.Port.class,
      description = "Hazelcast's port.")
  private int clusterPort = 5701;

  @Option(
      names = "--cluster-bind",
      paramLabel = "ADDRESS",
      converter = OptionValues.Address.class,
      description = "Where other nodes reach this one. Keep it on a private network.")
  private String clusterBind = "127.0.0.1";

  @Option(
      names = "--cluster-config",
      paramLabel = "FILE",
      converter = OptionValues.XmlFile.class,
      description = "Hazelcast settings to use instead of the built-in cluster.xml.")
  private @Nullable Path clusterConfig;

  @Option(
      names = "--bus-port",
      paramLabel = "PORT",
      converter = OptionValues.Port.class,
      description = "The event bus's port, on --cluster-bind. 0 takes any free one.")
  private int busPort;

  @Option(
      names = "--min-nodes",
      paramLabel = "COUNT",
      converter = OptionValues.Count.class,
      description =
          "A smaller part of a split cluster runs no rooms. Default: a majority of --members from"
              + " three up, else 1.")
  private @Nullable Integer minNodes;

  void check() {
    if (!cluster && members != null) {
      throw new UsageException("--members needs --cluster");
    }
    if (!cluster && minNodes() > 1) {
      throw new UsageException("--min-nodes needs --cluster");
    }
  }

  boolean clustered() {
    return cluster;
  }

  ClusterSettings settings(Path data) {
    return new ClusterSettings(
        cluster, members(), clusterBind, clusterPort, busPort, minNodes(), clusterConfig, data);
  }

  private List<String> members() {
    return members == null ? List.of() : List.copyOf(members);
  }

  private int minNodes() {
    int listed = members().size();
    return minNodes != null ? minNodes : listed >= 3 ? listed / 2 + 1 : 1;
  }
}
