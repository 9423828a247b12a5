<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.roomhub" level="${ROOMHUB_LOG:-INFO}"/>
  <logger name="com.hazelcast" level="${ROOMHUB_LOG:-ERROR}"/>
  <!-- These log each broken connection and late message. The hub reports lost nodes and links itself. -->
  <logger name="io.vertx.core.eventbus.impl" level="${ROOMHUB_LOG:-ERROR}"/>
  <logger name="io.vertx.core.net.impl.ConnectionBase" level="${ROOMHUB_LOG:-OFF}"/>
  <logger name="com.hazelcast.spi.impl.operationservice" level="${ROOMHUB_LOG:-OFF}"/>
  <logger name="com.hazelcast.map.impl" level="${ROOMHUB_LOG:-OFF}"/>
  <!-- The hub reports database trouble itself, once for each outage. -->
  <logger name="com.zaxxer.hikari" level="OFF"/>
  <logger name="org.flywaydb" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
