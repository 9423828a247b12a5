package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThingsTest {
  private final Table table = new Table("");
  private final Page host = table.join();
  private final Page guest = table.join();

  @Test
  void ofTwoRemoversOneWinsAndTheThingNeverComesBack() {
    guest.put("rock", "{'kind': 'rock'}");
    table.pass(50);
    host.remove("rock");
    guest.remove("rock");
    guest.put("rock", "{'kind': 'rock', 'x': 1}");
    table.pass(50);
    assertThat(host.mirror.gone).containsEntry("rock", 2);
    assertThat(guest.mirror.gone).containsEntry("rock", 1);
    host.dial();
    table.settle();
    host.remove("rock");
    table.pass(50);
    assertThat(host.mirror.gone).as("asked again after a resume").containsEntry("rock", 2);
    assertThat(table.join().mirror.things).isEmpty();
  }

  @Test
  void onlyItsOwnerChangesAThingAndOnlyTheHostRemovesAShot() {
    host.put("shot", "{'kind': 'shot', 'x': 1}");
    guest.put("shot", "{'kind': 'shot', 'x': 2}");
    guest.remove("shot");
    table.pass(50);
    assertThat(guest.mirror.things.get("shot").number("x", 0)).isEqualTo(1);
  }

  @Test
  void aLateJoinerGetsWhatStillLives() {
    host.put("brief", "{'kind': 'shot', 'life': 1}");
    host.put("long", "{'kind': 'shot', 'life': 2}");
    table.pass(1_500);
    assertThat(table.join().mirror.things).containsOnlyKeys("long");
  }

  @Test
  void anOwnerHasAtMost256() {
    IntStream.rangeClosed(0, 256).forEach(i -> guest.put("t" + i, "{'kind': 'rock'}"));
    table.pass(50);
    assertThat(host.mirror.things).hasSize(256);
    assertThat(guest.mirror.gone).containsOnlyKeys("t256");
  }
}
