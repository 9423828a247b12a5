package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpenWorldTest {
  private final Table table =
      new Table(Table.DURABLE, ", 'dropIn': true, 'view': 10, 'predict': true, 'max': 256");
  private final Page me = table.join();
  private final Page other = table.join();

  @BeforeEach
  void takePlaces() {
    other.move(50);
    table.pass(100);
  }

  private void moveOther(double x) {
    other.move(x);
    table.pass(50);
  }

  @Test
  void theMatchRunsFromTheFirstJoinAndBeginsAgainAfterAResult() {
    assertThat(me.room.get("phase").asText()).isEqualTo("playing");
    me.gameOver("{}");
    table.pass(4_050);
    assertThat(other.match()).isEqualTo(2);
  }

  @Test
  void aPlayerComesIntoViewAtTheRadiusAndLeavesALittleFurtherOut() {
    moveOther(11);
    assertThat(me.mirror.near).isEmpty();
    moveOther(10);
    moveOther(11.5);
    assertThat(me.mirror.near).containsExactly(other.number);
    assertThat(me.mirror.of(other.number).number("x", 0)).isEqualTo(11.5);
    moveOther(12.5);
    assertThat(me.mirror.near).isEmpty();
  }

  @Test
  void aFarPlayerIsUpdatedOnceASecond() {
    me.mirror.samples.clear();
    IntStream.rangeClosed(1, 100).forEach(step -> moveOther(50 + step / 4.0));
    table.pass(1_000);
    assertThat(me.mirror.samples).filteredOn(seen -> seen.member() == other.number).hasSize(6);
    assertThat(me.mirror.of(other.number).number("x", 0)).isEqualTo(75);
  }

  @Test
  void aThingIsSentAsItDriftsIntoViewAndAgainAsARefresher() {
    other.put("rock", "{'kind': 'rock', 'x': 15, 'vx': -2}");
    table.pass(2_400);
    assertThat(me.mirror.things).isEmpty();
    table.pass(9_000);
    assertThat(me.mirror.thingsSent).containsExactly("rock", "rock");
    table.pass(3_000);
    assertThat(me.mirror.gone).containsEntry("rock", 0);
  }

  @Test
  void aThingFarFromEveryoneEnds() {
    me.put("lost", "{'kind': 'rock', 'x': 25}");
    me.put("kept", "{'kind': 'rock', 'x': 19}");
    table.pass(4_100);
    me.move(22);
    table.pass(50);
    assertThat(me.mirror.things).containsOnlyKeys("kept");
  }

  @Test
  void inACrowdTheNearestComeFirstAndAllComeInTheEnd() {
    for (int i = 250; i > 0; i--) {
      other.put(
          "t" + i, "{'kind': 'rock', 'note': '" + "x".repeat(20) + "', 'x': " + i / 25.0 + "}");
    }
    table.pass(50);
    assertThat(me.mirror.thingsSent).startsWith("t1", "t2", "t3").hasSizeBetween(100, 200);
    table.pass(3_000);
    assertThat(me.mirror.things).hasSize(250);
  }

  @Test
  void anyoneRemovesAShotAndALeaversThingsPassOnAndOutliveTheNode() {
    Page third = table.join();
    me.put("shot", "{'kind': 'shot', 'x': 1}");
    other.put("rock", "{'kind': 'rock', 'x': 1}");
    table.pass(50);
    third.remove("shot");
    third.move(90);
    table.pass(50);
    assertThat(third.mirror.gone).containsEntry("shot", 2);
    other.say("{'t': 'leave'}");
    table.settle();
    table.failOver(table.keptCheckpoint);
    table.settle();
    me.dial();
    table.pass(50);
    me.put("rock", "{'kind': 'rock', 'x': 2}");
    assertThat(table.join().mirror.things.get("rock").number("x", 0)).isEqualTo(2);
  }
}
