package dev.roomhub.cluster.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhasesTest {
  private static final class Counting implements Ticker.Ticked {
    int ticks;
    boolean stopped;

    @Override
    public boolean tick() {
      ticks++;
      return !stopped;
    }
  }

  private final Phases phases = new Phases();
  private final List<Counting> rooms = new ArrayList<>();

  private void add(int count) {
    for (int i = 0; i < count; i++) {
      Counting room = new Counting();
      rooms.add(room);
      phases.add(room);
    }
  }

  /** How many rooms each phase ticked. */
  private List<Integer> frame() {
    List<Integer> ticked = new ArrayList<>();
    for (int left = phases.count(); left > 0; left--) {
      ticked.add(phases.tickNext());
    }
    return ticked;
  }

  @ParameterizedTest(name = "{0} rooms take {1} phases")
  @CsvSource({"4, 4, 2", "33, 4, 9", "100, 10, 11", "200, 20, 11", "1000, 20, 51"})
  void roomsLieEvenlyOverAsFewPhasesAsSuitThem(int count, int phaseCount, int mostInOne) {
    add(count);
    frame();

    assertThat(frame()).hasSize(phaseCount).allMatch(ticked -> ticked <= mostInOne);
  }

  @Test
  void eachRoomIsTickedOnceAFrameWhileOthersComeAndGo() {
    Random random = new Random(1);
    for (int frame = 0; frame < 400; frame++) {
      add(random.nextInt(frame < 200 ? 20 : 2));
      for (Counting room : rooms) {
        room.ticks = 0;
        room.stopped = random.nextInt(30) == 0;
      }

      int ticked = frame().stream().mapToInt(Integer::intValue).sum();

      assertThat(rooms).hasSize(ticked).allMatch(room -> room.ticks == 1);
      rooms.removeIf(room -> room.stopped);
      assertThat(phases.isEmpty()).isEqualTo(rooms.isEmpty());
    }
  }

  @Test
  void oneRoomComingAndGoingMovesNoOthersTick() {
    add(100);
    frame();
    rooms.get(0).stopped = true;
    frame();

    assertThat(phases.count()).isEqualTo(10);
  }
}
