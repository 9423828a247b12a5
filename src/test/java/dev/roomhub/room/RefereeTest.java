package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.authority.RefereeRules;
import java.util.List;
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
    public Keeps keeps() {
      return Keeps.NOTHING;
    }

    @Override
    public int bots() {
      return 0;
    }

    @Override
    public long bytesForARoom() {
      return 0;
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
  private final MemoryBudget memory = new MemoryBudget(64 << 20);
  private final Table table = new Table(new RoomSettings(0, 0, 0, true, false, memory), "");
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

  /** Ends the turn, with a write of that shared state, and those saves. */
  private void answer(boolean wantsTicks, String shared, String... saves) {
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
    for (String save : saves) {
      WireWriter message = new WireWriter();
      message.writeRaw(new byte[] {MessageType.SAVE, 1});
      message.writeValue(object(save));
      out.writeFlag(false);
      out.writeBytes(new byte[] {MessageType.WRITE, 1, 1});
      out.writeFlag(false);
      out.writeBytes(message.toBytes());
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
  void whereTheRulesApplyInputsAFrameWaitsForItsTurnButNotPastTheNextTick() {
    table.join();
    WireWriter write = new WireWriter();
    write.writeRaw(new byte[] {MessageType.WRITE, 1, 1, 0x11, 0});
    DeltaEncoder.writeWhole(write, object("{'time': 1}"));
    WireWriter takesInputs = new WireWriter();
    takesInputs.writeFlag(true);
    takesInputs.writeFlag(false);
    takesInputs.writeBytes(write.toBytes());
    table.pass(50);
    rules.inTurn = false;
    table.room.refereeAnswered(takesInputs.toBytes(), table.now);
    table.pass(50);
    answer(true, "{'step': 1}");
    table.pass(50);
    answer(true, "{'step': 2}");
    assertThat(ann.shared()).isEqualTo(object("{'step': 2}"));

    ann.move(5);
    table.pass(100);
    assertThat(ann.mirror.of(ann.number)).isEqualTo(object("{'x': 5}"));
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
  void aSaveThatTheDatabaseHasNotTakenOutlivesTheNode() {
    table.join();
    table.savesFail = true;
    answer(false, null, "{'level': 2}");
    table.pass(100);
    rules.end();
    table.loseNodeAndResume();
    table.savesFail = false;
    table.pass(2_100);

    assertThat(table.saves.values()).containsExactly("{\"level\":2}");
  }

  @Test
  void theDatabaseIsNeverAheadOfTheCheckpoint() {
    table.join();
    answer(true, null, "{'level': 2}");
    table.pass(50);
    table.checkpointsStall = true;
    answer(true, null, "{'level': 3}");
    table.pass(100);

    assertThat(table.saves.values()).containsExactly("{\"level\":2}");
  }

  @Test
  void anAnswerWaitsWholeWhileTheNodeHasNoMemory() {
    table.join();
    MemoryBudget.Account others = memory.open();
    others.set(64 << 20);
    answer(true, "{'step': 1}", "{'map': '" + "x".repeat(50_000) + "'}");
    int turns = rules.turns;
    table.pass(3_000);
    assertThat(List.of(ann.shared().number("step", -1), rules.turns, rules.runs))
        .containsExactly(0.0, turns, 1);

    others.set(0);
    table.pass(1_100);
    assertThat(ann.shared().number("step", -1)).isEqualTo(1);
    assertThat(table.saves).hasSize(1);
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
