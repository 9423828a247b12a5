package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThingsTest {
  private final Table table = new Table("");
  private final Page host = table.join();
  private final Page guest = table.join();

  private void put(Page page, String id, String fields) {
    page.write(
        out -> {
          out.writeByte(10);
          out.writeString(id);
          out.writeTime(table.now);
          out.writeValue(object(fields));
        });
  }

  private static void remove(Page page, String id) {
    page.write(
        out -> {
          out.writeByte(11);
          out.writeString(id);
        });
  }

  @Test
  void ofTwoRemoversOneWinsAndTheThingNeverComesBack() {
    put(guest, "rock", "{'kind': 'rock'}");
    table.pass(50);
    remove(host, "rock");
    remove(guest, "rock");
    put(guest, "rock", "{'kind': 'rock', 'x': 1}");
    table.pass(50);
    assertThat(host.mirror.gone).containsEntry("rock", 2);
    assertThat(guest.mirror.gone).containsEntry("rock", 1);
    assertThat(table.join().mirror.things).isEmpty();
  }

  @Test
  void onlyItsOwnerChangesAThingAndOnlyTheHostRemovesAShot() {
    put(host, "shot", "{'kind': 'shot', 'x': 1}");
    put(guest, "shot", "{'kind': 'shot', 'x': 2}");
    remove(guest, "shot");
    table.pass(50);
    assertThat(guest.mirror.things.get("shot").number("x", 0)).isEqualTo(1);
  }

  @Test
  void aLateJoinerGetsWhatStillLives() {
    put(host, "brief", "{'kind': 'shot', 'life': 1}");
    put(host, "long", "{'kind': 'shot', 'life': 2}");
    table.pass(1_500);
    assertThat(table.join().mirror.things).containsOnlyKeys("long");
  }

  @Test
  void anOwnerHasAtMost256() {
    IntStream.rangeClosed(0, 256).forEach(i -> put(guest, "t" + i, "{'kind': 'rock'}"));
    table.pass(50);
    assertThat(host.mirror.things).hasSize(256);
    assertThat(guest.mirror.gone).containsOnlyKeys("t256");
  }
}
