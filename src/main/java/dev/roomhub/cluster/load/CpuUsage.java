package dev.roomhub.cluster.load;

import java.util.Map;

/**
 * What a node as a whole has used lately. Times are in cores.
 *
 * @param loopTime for which all its loops together ran, or waited to
 * @param hubCpu of the JVM, without its compilers, whose work passes
 * @param cores that the node could have if it wanted them
 * @param messages a second, from and to pages
 * @param processes of each refereed game
 */
record CpuUsage(
    int loops,
    double loopTime,
    double hubCpu,
    double rulesCpu,
    double cores,
    double messages,
    Map<String, Integer> processes) {
  static final CpuUsage NONE = new CpuUsage(1, 0, 0, 0, 1, 0, Map.of());
}
