package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.authority.RefereeRules;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A room's side of a referee, with passed-in time and rules that the test answers for. */
class RefereeTest {
  private static final class Rules implements RefereeRules, RefereeRules.Run {
    int runs;
    int turns;
    boolean inTurn;

    @Override
    public Run begin() {
      runs++;
      return this;
    }

    @Override
    public RefereeRules successor() {
      return null;
    }

    @Override
    public void turn(byte[] turn) {
      assertThat(inTurn).as("a turn is under way already").isFalse();
      inTurn = true;
      turns++;
    }

    @Override
    public void end() {
      inTurn = false;
    }
  }

  private final Rules rules = new Rules();
  private final Table table = new Table(Table.DURABLE, "");
  private Page ann;

  @BeforeEach
  void start() {
    table.referee = rules;
    ann = table.join();
    answer(false, null);
    ann.start();
    table.pass(50);
    answer(false, "{'step': 0}");
    table.pass(2_000);
  }

  /** Ends the turn, with a write of that shared state. */
  private void answer(boolean wantsTicks, String shared) {
    WireWriter out = new WireWriter();
    out.writeFlag(wantsTicks);
    if (shared != null) {
      WireWriter write = new WireWriter();
      write.writeRaw(new byte[] {MessageType.WRITE, 1, 1, (byte) 0x81});
      write.writeTime(table.now);
      DeltaEncoder.writeWhole(write, object(shared));
      out.writeFlag(false);
      out.writeBytes(write.toBytes());
    }
    assertThat(rules.inTurn).isTrue();
    rules.inTurn = false;
    table.room.refereeAnswered(out.toBytes(), table.now);
    table.settle();
  }

  @Test
  void rulesWithoutStepsGetNoTurnWhilePlayersOnlyMove() {
    ann.move(1);
    table.pass(50);
    answer(false, null);
    int before = rules.turns;
    for (int x = 2; x < 100; x++) {
      ann.move(x);
      table.pass(50);
    }

    assertThat(rules.turns).isEqualTo(before);
  }

  @Test
  void nothingQueuesUpBehindASlowTurn() {
    table.join();
    int before = rules.turns;
    for (int i = 0; i < 5; i++) {
      table.join();
      table.pass(200);
    }
    answer(false, null);
    answer(false, null);
    table.pass(200);

    assertThat(rules.turns).isEqualTo(before + 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 8, 9, 15, 16, 17, 40})
  void whatTheRulesWroteFallsBackByHalfASecondAtMost(int frames) {
    table.join();
    for (int step = 1; step <= frames; step++) {
      answer(true, "{'step': " + step + "}");
      table.pass(50);
    }
    assertThat(ann.shared().number("step", -1)).isEqualTo(frames);
    rules.end();
    table.loseNodeAndResume();

    assertThat(ann.shared().number("step", -1)).isGreaterThanOrEqualTo(frames - 500 / 50);
    assertThat(ann.room.get("host").asText()).isEmpty();
    assertThat(rules.runs).isEqualTo(2);
  }

  @Test
  void rulesThatAreLostAtOnceAreNotBegunInATightLoop() {
    for (int frame = 0; frame < 20; frame++) {
      table.room.refereeLost(table.now);
      table.pass(50);
    }

    assertThat(rules.runs).isBetween(3, 6);
  }

  @Test
  void aNodeWithoutTheRefereeDoesNotRestoreTheRoom() {
    table.referee = null;

    assertThatThrownBy(() -> table.failOver(table.keptCheckpoint)).hasMessageContaining("referee");
  }
}
