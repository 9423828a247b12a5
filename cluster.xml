<?xml version="1.0" encoding="UTF-8"?>
<!--
  Hazelcast's settings. The jar holds this file, and the cluster-config option replaces it.
  The address, the port and the members to join come from the hub's options.
-->
<hazelcast xmlns="http://www.hazelcast.com/schema/config"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
           xsi:schemaLocation="http://www.hazelcast.com/schema/config
           https://www.hazelcast.com/schema/config/hazelcast-config-5.7.xsd">
  <cluster-name>roomhub</cluster-name>

  <properties>
    <property name="hazelcast.phone.home.enabled">false</property>
    <property name="hazelcast.socket.bind.any">false</property>

    <!-- A frozen node is removed after about 3 s. Nodes fence themselves to match. The hub sets the heartbeats. -->
    <property name="hazelcast.max.no.heartbeat.seconds">3</property>
    <property name="hazelcast.member.list.publish.interval.seconds">2</property>
    <property name="hazelcast.partition.table.send.interval">2</property>

    <!-- A write without its backup must fail, because actions are acknowledged on its word. -->
    <property name="hazelcast.operation.backup.timeout.millis">1000</property>
    <property name="hazelcast.operation.fail.on.indeterminate.state">true</property>
    <property name="hazelcast.operation.call.timeout.millis">5000</property>

    <!-- Writes resume soon after a loss. A new master asks the others 120 times, this far apart, before it
         leaves one out, so a shorter pause would split the survivors. -->
    <property name="hazelcast.invocation.retry.pause.millis">50</property>

    <property name="hazelcast.wait.seconds.before.join">0</property>
    <property name="hazelcast.merge.first.run.delay.seconds">2</property>
    <property name="hazelcast.merge.next.run.delay.seconds">2</property>
    <property name="hazelcast.graceful.shutdown.max.wait">10</property>

    <!-- Make it the most nodes that you will run, since no more than this keep a share of the directory. Few
         partitions move quickly when a node comes or goes, and more rooms share each write of checkpoints.
         All nodes must agree on the count. -->
    <property name="hazelcast.partition.count">7</property>
    <property name="hazelcast.io.thread.count">1</property>
    <property name="hazelcast.event.thread.count">1</property>
    <property name="hazelcast.health.monitoring.level">OFF</property>
  </properties>

  <!-- Not <network>: its port also speaks to clients, and while it greets a frozen node its writer
       spins and sends no heartbeats, which splits the healthy nodes. -->
  <advanced-network enabled="true">
    <join>
      <auto-detection enabled="false"/>
      <multicast enabled="false"/>
    </join>
    <member-server-socket-endpoint-config>
      <reuse-address>true</reuse-address>
      <socket-options>
        <connect-timeout-seconds>2</connect-timeout-seconds>
      </socket-options>
    </member-server-socket-endpoint-config>
  </advanced-network>

  <!-- The cluster port has no authentication, so only Java's, Hazelcast's and these classes are read. -->
  <serialization>
    <java-serialization-filter>
      <whitelist>
        <prefix>dev.roomhub.cluster.</prefix>
      </whitelist>
    </java-serialization-filter>
  </serialization>

  <metrics enabled="false"/>

  <map name="roomhub.rooms">
    <backup-count>1</backup-count>
    <statistics-enabled>false</statistics-enabled>
    <merge-policy>dev.roomhub.cluster.directory.OrphanMergePolicy</merge-policy>
  </map>

  <!-- Each node publishes its rows again every few seconds. -->
  <map name="roomhub.lists">
    <backup-count>1</backup-count>
    <statistics-enabled>false</statistics-enabled>
    <merge-policy>DiscardMergePolicy</merge-policy>
  </map>

  <!-- The code of each drop-in game's newest room, for the seconds until it is listed. -->
  <map name="roomhub.openings">
    <backup-count>1</backup-count>
    <statistics-enabled>false</statistics-enabled>
    <merge-policy>DiscardMergePolicy</merge-policy>
  </map>

  <!-- Each game's places for a quick match. Each node offers its rooms again every few seconds,
       so nobody waits for the backup. -->
  <map name="roomhub.places">
    <backup-count>0</backup-count>
    <async-backup-count>1</async-backup-count>
    <eviction eviction-policy="LRU" max-size-policy="PER_NODE" size="20000"/>
    <statistics-enabled>false</statistics-enabled>
    <merge-policy>DiscardMergePolicy</merge-policy>
  </map>

  <!-- Which namespaces have a referee, and on which nodes. Each node writes again what it lacks. -->
  <map name="roomhub.referees">
    <backup-count>1</backup-count>
    <statistics-enabled>false</statistics-enabled>
    <merge-policy>PutIfAbsentMergePolicy</merge-policy>
  </map>
</hazelcast>
