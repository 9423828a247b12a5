package dev.roomhub.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.MessageType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HeldWritesTest {
  private final HeldWrites held = new HeldWrites();

  private static ToRoom message(long link, byte type, int length) {
    byte[] bytes = new byte[length];
    bytes[0] = type;
    return new ToRoom.Binary(link, bytes);
  }

  private boolean holdsWrite(long link) {
    return held.hold(message(link, MessageType.WRITE, HeldWrites.SMALL_BYTES));
  }

  @Test
  void onlySmallWritesWait() {
    assertThat(holdsWrite(1)).isTrue();
    assertThat(held.hold(message(1, MessageType.WRITE, HeldWrites.SMALL_BYTES + 1))).isFalse();
    assertThat(held.hold(message(1, MessageType.ACTS, 8))).isFalse();
    assertThat(held.hold(message(1, MessageType.PING, 3))).isFalse();
    assertThat(held.hold(new ToRoom.Drop(1))).isFalse();
  }

  @Test
  void aBoundedNumberWaitAndComeOutOnceInOrder() {
    List<Long> taken = LongStream.range(0, 100).filter(this::holdsWrite).boxed().toList();
    List<Long> released = new ArrayList<>();

    held.release(write -> released.add(write.link()));
    held.release(write -> released.add(write.link()));

    assertThat(released).hasSize(HeldWrites.MOST).isEqualTo(taken);
    assertThat(holdsWrite(1)).isTrue();
  }

  @Test
  void noneWaitsWhileHoldingIsSuspended() {
    held.suspend();
    assertThat(holdsWrite(1)).isFalse();

    held.resume();
    assertThat(holdsWrite(1)).isTrue();
  }
}
