package dev.roomhub.gateway.socket;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReaderQueueTest {
  private final ReaderQueue queue = new ReaderQueue(16 * 1024, 10_000);

  private void queueKilobytes(int count) {
    for (int i = 0; i < count; i++) {
      queue.queued(1024, false);
    }
  }

  private void drain() {
    while (!queue.isEmpty()) {
      queue.written();
    }
  }

  private int divAt(long now) {
    queue.read(now);
    return queue.div();
  }

  @Test
  void slowsOneStepAtOnceAndAnotherASecondLater() {
    queueKilobytes(16);
    assertThat(queue.read(0)).isFalse();

    queueKilobytes(1);
    assertThat(queue.read(0)).isTrue();
    assertThat(divAt(999)).isEqualTo(2);
    assertThat(divAt(1000)).isEqualTo(4);
    assertThat(divAt(9000)).isEqualTo(4);
  }

  @Test
  void speedsUpOneStepForEachCalmSpell() {
    queueKilobytes(17);
    queue.read(0);
    queue.read(1000);
    drain();
    queue.read(2000);
    queueKilobytes(8);
    queue.read(5000);
    drain();
    queue.read(6000);

    assertThat(divAt(15_999)).isEqualTo(4);
    assertThat(divAt(16_000)).isEqualTo(2);
    assertThat(divAt(25_999)).isEqualTo(2);
    assertThat(divAt(26_000)).isEqualTo(1);
  }

  @Test
  void staysStalledUntilTheQueueHasDrained() {
    queueKilobytes(64);
    queue.read(0);
    assertThat(queue.stalled()).isFalse();

    queueKilobytes(1);
    queue.read(0);
    for (int i = 0; i < 50; i++) {
      queue.written();
    }
    queue.read(100);
    assertThat(queue.stalled()).isTrue();

    drain();
    assertThat(queue.read(200)).isTrue();
    assertThat(queue.stalled()).isFalse();
  }

  @Test
  void oneLargeMessageDoesNotCountButASecondDoes() {
    queue.queued(500_000, false);
    queueKilobytes(10);
    assertThat(queue.read(0)).isFalse();
    assertThat(queue.tooFarBehind(60_000)).isFalse();

    queue.queued(300_000, false);
    queue.read(60_000);
    assertThat(queue.stalled()).isTrue();
    assertThat(queue.tooFarBehind(60_999)).isFalse();
    assertThat(queue.tooFarBehind(61_000)).isTrue();

    queue.written();
    queue.read(61_000);
    assertThat(queue.tooFarBehind(61_000)).isFalse();
  }

  @Test
  void aFloodIsHopelessAtOnce() {
    queueKilobytes(4097);

    assertThat(queue.tooFarBehind(0)).isTrue();
  }

  @Test
  void aCopyAndItsRoomMessageCallForNoOtherCopy() {
    queue.queued(90_000, false);
    queue.queued(130_000, true);

    assertThat(queue.read(0)).isFalse();
    queue.queued(70_000, true);
    queue.read(1);
    assertThat(queue.stalled()).isTrue();
  }
}
