package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.binary.Verdict;
import org.junit.jupiter.api.Test;

class RemovalsTest {
  private static final int LOST = 1;
  private static final int WON = 2;

  private final Table table = new Table(Table.DURABLE, "");
  private final Page owner = table.join();
  private final Page first = table.join();
  private final Page second = table.join();

  private void spawnKeptRock() {
    owner.put("rock", "{'kind': 'rock'}");
    table.pass(2_000);
  }

  @Test
  void nobodyHearsOfARemovalThatAFailoverCouldUndo() {
    spawnKeptRock();
    table.checkpointsStall = true;
    first.remove("rock");
    second.remove("rock");
    owner.put("rock", "{'kind': 'rock', 'x': 1}");
    table.pass(200);
    assertThat(table.pages).allMatch(page -> page.mirror.gone.isEmpty());

    table.checkpointsStall = false;
    table.pass(100);
    assertThat(table.pages)
        .extracting(page -> page.mirror.gone.get("rock"))
        .containsExactly(LOST, WON, LOST);
  }

  @Test
  void theWinnerIsTheSameAfterAFailoverWhoeverAsksAgainFirst() {
    spawnKeptRock();
    table.checkpointsStall = true;
    first.remove("rock");
    table.pass(50);
    table.keptCheckpoint = table.checkpointInFlight;
    table.checkpointsStall = false;
    table.loseNodeAndResume();

    second.remove("rock");
    table.pass(100);
    first.remove("rock");
    table.pass(100);

    assertThat(first.mirror.gone).containsEntry("rock", WON);
    assertThat(second.mirror.gone).containsEntry("rock", LOST);
    assertThat(owner.mirror.things).isEmpty();
  }

  @Test
  void aThingThatIsNewerThanTheCheckpointHasOneWinner() {
    owner.put("rock", "{'kind': 'rock'}");
    table.pass(50);
    table.loseNodeAndResume();
    assertThat(second.mirror.things).isEmpty();

    first.remove("rock");
    second.remove("rock");
    table.pass(100);
    owner.put("rock", "{'kind': 'rock'}");
    table.pass(100);

    assertThat(table.pages)
        .extracting(page -> page.mirror.gone.get("rock"))
        .containsExactly(LOST, WON, LOST);
    assertThat(table.join().mirror.things).isEmpty();
  }

  @Test
  void aWinnerWhoResumesBeforeTheCheckpointIsNotToldThatItLost() {
    spawnKeptRock();
    table.checkpointsStall = true;
    first.remove("rock");
    table.pass(50);
    first.dial();
    table.pass(50);
    table.checkpointsStall = false;
    table.pass(100);

    assertThat(first.mirror.gone).containsEntry("rock", WON);
  }

  @Test
  void anActionIsNotAnsweredBeforeTheThingThatItTookHasGone() {
    spawnKeptRock();
    owner.ignoresCalls = true;
    Page.Action action = first.act("take");
    table.settle();
    table.checkpointsStall = true;
    owner.write(
        out -> {
          out.writeByte(4);
          out.writeUint(first.number);
          out.writeUint(1);
          Verdict.REFUSED.writeTo(out);
          out.writeByte(11);
          out.writeString("rock");
        });
    table.pass(100);
    table.checkpointsStall = false;
    for (table.settle(); action.verdict == null; table.pass(50)) {
      assertThat(table.now).isLessThan(3_000);
    }

    assertThat(first.mirror.things).isEmpty();
  }

  @Test
  void aFloodOfRemovalsVoidsNoneThatIsWaiting() {
    spawnKeptRock();
    table.checkpointsStall = true;
    first.remove("rock");
    for (int other = 0; other < 4_200; other++) {
      second.remove("other" + other);
    }
    table.pass(100);
    table.checkpointsStall = false;
    table.pass(100);

    assertThat(first.mirror.gone).containsEntry("rock", WON);
  }

  @Test
  void aRemovalThatHadToBeForgottenIsNotWonAgain() {
    spawnKeptRock();
    first.remove("rock");
    table.pass(100);
    for (int other = 0; other < 4_096; other++) {
      owner.remove("other" + other);
    }
    table.pass(100);
    table.loseNodeAndResume();
    second.remove("rock");
    table.pass(100);

    assertThat(second.mirror.gone).containsEntry("rock", LOST);
  }
}
