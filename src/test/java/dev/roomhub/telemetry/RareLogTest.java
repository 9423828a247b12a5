package dev.roomhub.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class RareLogTest {
  @Test
  void aFloodFromManyThreadsIsOneEntry() {
    ListAppender<ILoggingEvent> entries = new ListAppender<>();
    entries.start();
    Logger logger = (Logger) LoggerFactory.getLogger(RareLogTest.class);
    logger.setAdditive(false);
    logger.addAppender(entries);

    RareLog log = new RareLog(RareLogTest.class);
    IntStream.range(0, 10_000).parallel().forEach(i -> log.warn("It broke"));

    assertThat(entries.list).extracting(ILoggingEvent::getMessage).containsExactly("It broke");
  }
}
