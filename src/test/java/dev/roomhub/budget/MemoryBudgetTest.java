package dev.roomhub.budget;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long HEAP = 100 * 48 * 1024;

  private double liveShare;
  private final MemoryBudget memory = new MemoryBudget(HEAP / 2, new LiveHeap(() -> liveShare));

  @Test
  void aNodeTakesARoomForEach48KilobytesOfHeap() {
    assertThat(memory.takesAnotherRoom(99)).isTrue();
    assertThat(memory.takesAnotherRoom(100)).isFalse();
  }

  @Test
  void newRoomsStopBeforeTheBudgetIsUsedUp() {
    memory.open().set(HEAP / 2 * 91 / 100);

    assertThat(memory.takesAnotherRoom(1)).isFalse();
    assertThat(memory.open().resize(4096)).isTrue();
  }

  @Test
  void aFullHeapTakesRoomsAgainOnceSomeHaveEnded() {
    liveShare = 0.9;

    assertThat(memory.takesAnotherRoom(50)).isFalse();
    assertThat(memory.takesAnotherRoom(45)).isFalse();
    assertThat(memory.takesAnotherRoom(44)).isTrue();
  }
}
