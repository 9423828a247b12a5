package dev.roomhub.cluster.owner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.cluster.bus.ToRoom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DeferredWritesTest {
  private final DeferredWrites held = new DeferredWrites();

  private boolean holdsWrite(long link) {
    return held.defer(new ToRoom.Binary(link, new byte[DeferredWrites.SMALL_BYTES]));
  }

  @Test
  void onlySmallWritesWait() {
    assertThat(holdsWrite(1)).isTrue();
    assertThat(held.defer(new ToRoom.Binary(1, new byte[DeferredWrites.SMALL_BYTES + 1])))
        .isFalse();
  }

  @Test
  void aBoundedNumberWaitAndComeOutOnceInOrder() {
    List<Long> taken = LongStream.range(0, 100).filter(this::holdsWrite).boxed().toList();
    List<Long> released = new ArrayList<>();

    held.release(write -> released.add(write.link()));
    held.release(write -> released.add(write.link()));

    assertThat(released).hasSize(DeferredWrites.MOST).isEqualTo(taken);
    assertThat(holdsWrite(1)).isTrue();
  }
}
