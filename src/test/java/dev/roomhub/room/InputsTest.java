package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Pages' inputs on their way to the rules, and what the rules keep of each player. */
class InputsTest {
  private final Table table = new Table(Table.DURABLE, ", 'input': {'x': [-1, 1]}");
  private Page host;
  private Page second;
  private Page third;

  @BeforeEach
  void start() {
    host = table.join();
    second = table.join();
    third = table.join();
    host.start();
    table.pass(100);
    applied(0, "{'x': 7}");
  }

  /** The host has applied the third player's inputs up to that one. */
  private void applied(int number, String fields) {
    String pawn = "{'ack': " + number + ", 'fields': " + fields + "}";
    String pawns = "{'moves': true, 'time': 1, 'players': {'" + third.id() + "': " + pawn + "}}";
    host.write(
        out -> {
          out.writeByte(0x11);
          out.writeTime(table.now);
          DeltaEncoder.writeWhole(out, object(pawns));
        });
    table.pass(50);
  }

  private void send(int first, int last, String values) {
    third.write(
        out -> {
          for (int number = first; number <= last; number++) {
            out.writeByte(13);
            out.writeUint(number);
            out.writeUint(100);
            out.writeValue(Objects.requireNonNull(object("{'v': " + values + "}").get("v")));
          }
        });
    table.pass(50);
  }

  private static List<Long> numbersAt(Page page) {
    return page.inputs.stream().map(Page.Input::number).toList();
  }

  @Test
  void theHostGetsEachOnceAndWithinItsRange() {
    send(1, 2, "[50]");
    send(2, 3, "[50]");

    assertThat(numbersAt(host)).containsExactly(1L, 2L, 3L);
    assertThat(host.inputs.get(0).values()).isEqualTo(ListValue.of(List.of(new Value.Num(1))));
    assertThat(second.inputs).isEmpty();
  }

  @Test
  void theNextHostGetsThoseThatTheLastDidNotApply() {
    send(1, 4, "[1]");
    applied(2, "{'x': 7}");
    send(5, 5, "[1]");
    host.show(false);
    table.pass(200);

    assertThat(numbersAt(second)).containsExactly(3L, 4L, 5L);
  }

  @Test
  void aFloodReachesTheHostNoFasterThanItIsApplied() {
    send(1, 2_000, "[1]");
    assertThat(host.inputs).hasSize(Limits.KEPT_INPUTS);

    applied(10, "{'x': 7}");
    send(2_001, 4_000, "[1]");
    assertThat(host.inputs).hasSize(Limits.KEPT_INPUTS + 10);
  }

  @Test
  void anInputOfOtherFieldsClosesItsLink() {
    send(1, 1, "[1, 2]");

    assertThat(third.closed.code()).isEqualTo(CloseCode.MALFORMED);
    assertThat(host.inputs).isEmpty();
  }

  @Test
  void withMoveAPageCannotWriteItsFields() {
    third.move(99);
    table.pass(50);

    assertThat(second.mirror.of(third.number)).isEqualTo(object("{'x': 0}"));
  }

  @Test
  void notEvenTheHostCanPutAPlayerOutOfRange() {
    applied(1, "{'x': 500}");

    assertThat(host.closed.code()).isEqualTo(CloseCode.MALFORMED);
    assertThat(second.mirror.of(FrameWriter.PAWNS).toString())
        .contains("7.0")
        .doesNotContain("500");
  }

  @Test
  void whatTheRulesKeepOfPlayersOutlivesTheNode() {
    applied(5, "{'x': 42}");
    ObjectValue before = second.mirror.of(FrameWriter.PAWNS);
    table.pass(2_000);
    table.loseNodeAndResume();
    table.pass(1_100);

    assertThat(before.size()).isEqualTo(3);
    assertThat(second.mirror.of(FrameWriter.PAWNS)).isEqualTo(before);
  }
}
