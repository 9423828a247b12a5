package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FramesTest {
  private static final int PLAYER = 0x41;
  private static final int SHARED = 0x81;
  private static final int REST = 2;

  private final Table table = new Table("");
  private final Page host = table.join();
  private final Page guest = table.join();

  @BeforeEach
  void quieten() {
    table.pass(200);
    guest.frames = 0;
    guest.mirror.samples.clear();
  }

  private static void sample(WireWriter out, int tag, double time, String value) {
    out.writeByte(tag);
    out.writeTime(time);
    DeltaEncoder.writeWhole(out, object(value));
  }

  private void slowGuest() {
    guest.say("{'t': 'rate', 'div': 4}");
    table.pass(200);
  }

  @Test
  void aWriteThatChangesNothingSendsNothing() {
    host.write(out -> sample(out, PLAYER, table.now, "{'x': 0}"));
    table.pass(500);
    assertThat(guest.frames).isZero();
  }

  @Test
  void theLargestEffectFitsIntoEveryFrame() {
    for (int frame = 0; frame < 1_000; frame++) {
      host.write(
          out -> {
            out.writeByte(5);
            out.writeString("n".repeat(64));
            out.writeValue(object("{'a': '" + "x".repeat(2_040) + "'}"));
          });
      table.pass(50);
    }
    assertThat(guest.mirror.effects.size()).isEqualTo(1_000);
  }

  @Test
  void aSlowReadersGapFollowsTheRoomsFramePeriod() {
    Table slow = new Table(", 'rate': 10");
    Page writer = slow.join();
    Page reader = slow.join();
    reader.say("{'t': 'rate', 'div': 4}");
    slow.pass(400);
    reader.frames = 0;
    for (int x = 1; x <= 40; x++) {
      writer.move(x);
      slow.pass(100);
    }
    assertThat(reader.frameGap).isEqualTo(400);
    assertThat(reader.frames).isEqualTo(10);
  }

  @Test
  void aSlowReaderGetsEveryFourthFrameWithAllEffects() {
    slowGuest();
    for (int i = 1; i <= 8; i++) {
      host.move(i);
      host.write(
          out -> {
            out.writeByte(5);
            out.writeString("boom");
            out.writeValue(Value.Constant.NULL);
          });
      table.pass(50);
    }
    assertThat(guest.rates).containsExactly(4);
    assertThat(guest.frames).isEqualTo(2);
    assertThat(guest.mirror.effects).hasSize(8);
    assertThat(table.listing.slowed()).isTrue();
  }

  @Test
  void noEventOvertakesASlowReadersChange() {
    slowGuest();
    host.setShared("{'a': 1}");
    table.join();
    assertThat(guest.players).hasSize(3);
    assertThat(guest.shared()).isEqualTo(object("{'a': 1}"));
  }

  @Test
  void mergingKeepsAStopBetweenTwoMoves() {
    slowGuest();
    host.write(out -> sample(out, PLAYER, 300, "{'x': 1}"));
    host.write(out -> sample(out, PLAYER, 350, "{'x': 2}"));
    host.write(out -> sample(out, PLAYER | REST, 430, "{'x': 2}"));
    host.write(out -> sample(out, PLAYER, 500, "{'x': 3}"));
    table.pass(200);
    assertThat(guest.mirror.samples)
        .extracting(seen -> seen.value().number("x", -1), Mirror.Seen::time, Mirror.Seen::rest)
        .containsExactly(
            tuple(2.0, 350.0, false), tuple(2.0, 430.0, true), tuple(3.0, 500.0, false));
  }

  @Test
  void mergingKeepsEveryJump() {
    for (String key : List.of("a", "b")) {
      host.write(
          out -> {
            out.writeByte(SHARED | 4);
            out.writeTime(table.now);
            out.writeValue(object("{'" + key + "': true}"));
            DeltaEncoder.writeWhole(out, object("{'" + key + "': {'x': 1}}"));
          });
    }
    table.pass(50);
    assertThat(guest.mirror.samples.get(0).snap()).isEqualTo(object("{'a': true, 'b': true}"));
  }

  @Test
  void theHubStopsAWriterThatDrops() {
    host.move(5);
    host.hangUp();
    table.pass(50);
    assertThat(guest.mirror.samples)
        .filteredOn(seen -> seen.member() == host.number)
        .extracting(Mirror.Seen::rest)
        .containsExactly(false, true);
  }

  @Test
  void aStalledReadersVerdictWaitsForTheFullCopy() {
    table.room.pace(guest.socket.link, 4, true, table.now);
    Page.Action action = guest.act("count");
    table.pass(1_000);
    assertThat(guest.frames).isZero();
    assertThat(action.verdict).isNull();
    assertThat(guest.rates).containsExactly(4);
    table.room.pace(guest.socket.link, 4, false, table.now);
    table.pass(250);
    assertThat(action.verdict).isEqualTo(Verdict.ACCEPTED);
  }

  @Test
  void theHostGetsActionsOnlyAsFastAsItAnswers() {
    host.ignoresCalls = true;
    IntStream.range(0, 1_000).forEach(i -> guest.act("x".repeat(60) + i % 10));
    table.pass(500);
    assertThat(host.callBytes).isBetween(1, 32 * 1024);
    assertThat(guest.online).isTrue();
    guest.act("one too many");
    table.settle();
    assertThat(guest.closed.reason()).contains("1,000 unanswered");
  }

  @Test
  void fieldsAreClampedAndOnlyTheHostWritesSharedState() {
    guest.write(
        out -> {
          sample(out, PLAYER, table.now, "{'x': 1e9}");
          sample(out, SHARED, table.now, "{'cheat': true}");
        });
    table.pass(50);
    assertThat(host.mirror.of(guest.number)).isEqualTo(object("{'x': 100}"));
    assertThat(host.mirror.of(Mirror.SHARED).size()).isZero();
  }

  @Test
  void aRefusedWriteChangesNothingAndClosesOnlyItsSocket() {
    host.write(
        out -> {
          sample(out, SHARED, table.now, "{'a': 1}");
          sample(out, PLAYER, table.now, "{'undeclared': 1}");
        });
    table.pass(50);
    assertThat(host.closed.code()).isEqualTo(CloseCode.MALFORMED);
    assertThat(guest.online).isTrue();
    assertThat(guest.shared().size()).isZero();
  }

  @Test
  void sharedStateMayHaveExactly512Kilobytes() {
    int fits = 512 * 1024 - "{'a':''}".length();
    host.setShared("{'a': '" + "x".repeat(fits) + "'}");
    table.pass(50);
    assertThat(guest.shared().text("a")).hasSize(fits);
    host.setShared("{'a': '" + "x".repeat(fits + 1) + "'}");
    table.pass(50);
    assertThat(host.closed.reason()).contains("512 KB");
    assertThat(guest.shared().text("a")).hasSize(fits);
  }
}
