package dev.roomhub.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.roomhub.protocol.binary.MessageType;

/** One page sends anything at all to a room, beside a page that keeps to the protocol. */
public final class RoomFuzzing {
  private static final String[] SPECS = {
    "",
    ", 'seats': 1",
    ", 'teams': 2",
    ", 'bots': 4, 'teams': 2, 'settings': {'a': {'range': [0, 9]}}, 'choices': {'b': {'default': true}}",
    ", 'dropIn': true",
    ", 'rate': 60, 'input': {'x': [-1, 1]}",
    ", 'dropIn': true, 'view': 10, 'predict': true",
    ", 'dropIn': true, 'view': 10, 'max': 1000"
  };
  private static final int STEPS = 12;

  private RoomFuzzing() {}

  /** The room must not throw, and the other page must keep its link and read all it is sent. */
  public static void play(FuzzedDataProvider data) {
    // Settings of its own, or the rooms of all inputs would fill one memory budget.
    Table table = new Table(new RoomSettings(0, 0, 0, true), data.pickValue(SPECS));
    Page host = table.join();
    Page guest = table.join();
    host.start();
    table.pass(table.frameMs());
    Page fuzzed = data.consumeBoolean() ? host : guest;
    Page honest = fuzzed.equals(host) ? guest : host;
    fuzzed.ignoresCalls = true;
    honest.ignoresCalls = true;
    for (int step = 0; step < STEPS && data.remainingBytes() > 0; step++) {
      byte[] bytes = data.consumeBytes(data.consumeInt(0, 255));
      switch (data.consumeInt(0, 6)) {
        case 0 -> fuzzed.send(new String(bytes, UTF_8));
        case 1 ->
            fuzzed.send(
                typed((byte) data.consumeInt(MessageType.WRITE, MessageType.AIMED_ACTS), bytes));
        case 2 -> honest.move(step);
        default ->
            fuzzed.write(
                out -> {
                  for (byte next : bytes) {
                    out.writeByte(next);
                  }
                });
      }
      table.pass(data.consumeInt(0, 2) * table.frameMs());
    }
    table.pass(table.frameMs());
    if (honest.closed != null) {
      assertThat(honest.closed.code().name()).isEqualTo("KICKED");
      return;
    }
    table.failOver(table.room.snapshot(table.now));
    table.settle();
    honest.dial();
    table.pass(1_100);
    assertThat(honest.online).as("back after a failover; closed: %s", honest.closed).isTrue();
  }

  private static byte[] typed(byte type, byte[] payload) {
    byte[] message = new byte[payload.length + 1];
    message[0] = type;
    System.arraycopy(payload, 0, message, 1, payload.length);
    return message;
  }
}
