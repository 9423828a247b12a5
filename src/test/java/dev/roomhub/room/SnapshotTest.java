package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.WireWriter;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  private final Table table = new Table(Table.DURABLE, "");
  private final Page creator = table.join();
  private final Page second = table.join();
  private final Page third = table.join();

  private void restoreWith(int section, Consumer<WireWriter> fields) {
    WireWriter body = new WireWriter();
    fields.accept(body);
    WireWriter snapshot = new WireWriter();
    snapshot.writeRaw(table.room.snapshot(table.now));
    snapshot.writeUint(section);
    snapshot.writeBytes(body.toBytes());
    table.keptCheckpoint = snapshot.toBytes();
    table.loseNodeAndResume();
  }

  @Test
  void aSectionOfALaterReleaseIsPassedOver() {
    creator.setShared("{'level': 3}");
    table.pass(50);
    restoreWith(900, out -> out.writeString("unheard of"));

    assertThat(second.online).isTrue();
    assertThat(second.shared()).isEqualTo(object("{'level': 3}"));
  }

  @Test
  void soAreFieldsThatALaterReleaseAddedToASection() {
    restoreWith(
        1,
        out -> {
          out.writeUint(third.number);
          out.writeFloat(0);
          out.writeString("unheard of");
        });

    assertThat(second.room.get("leader").asText()).isEqualTo(third.id());
  }

  @Test
  void anotherFormatIsNotGuessedAt() {
    byte[] snapshot = table.room.snapshot(table.now);
    snapshot[0] = 2;

    assertThatThrownBy(() -> table.failOver(snapshot)).hasMessageContaining("format 2");
  }
}
