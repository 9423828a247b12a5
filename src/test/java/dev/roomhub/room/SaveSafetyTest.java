package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SaveSafetyTest {
  private final Table table = new Table(Table.DURABLE, "");
  private final Page leader = table.join();
  private final Page guest = table.join();

  private void startAndSave(String json) {
    assertThat(table.grants(leader, leader.start())).isTrue();
    assertThat(table.grants(leader, leader.save(json))).isTrue();
  }

  private long resume(Page page, String more) {
    return page.ask("'t': 'start', 'resume': true, 'match': " + page.match() + more);
  }

  private String unsaved() {
    return guest.room.get("unsaved").textValue();
  }

  @Test
  void aSaveFromAnEarlierEpochOrMatchDoesNothing() {
    startAndSave("1");
    long epoch = leader.epoch();
    leader.hangUp();
    table.pass(100);
    assertThat(table.grants(guest, guest.save("3"))).isTrue();
    guest.show(false);
    leader.dial();
    table.pass(100);

    assertThat(table.grants(leader, leader.saveFrom(1, epoch, "2"))).isFalse();
    assertThat(table.grants(leader, leader.start())).isTrue();
    assertThat(table.grants(leader, leader.saveFrom(1, leader.epoch(), "2"))).isFalse();
    assertThat(table.saves.values()).containsExactly("3");
    assertThat(unsaved()).isNull();
    assertThat(table.grants(leader, leader.saveFrom(2, leader.epoch(), "4"))).isTrue();
  }

  @Test
  void aFailedSaveOutlastsItsHostAndEveryoneIsToldUntilItIsWritten() {
    startAndSave("1");
    table.savesFail = true;
    assertThat(table.grants(leader, leader.save("2"))).isFalse();
    assertThat(table.grants(leader, leader.save("3"))).isFalse();
    leader.say("{'t': 'leave'}");
    table.pass(10_000);
    assertThat(unsaved()).isEqualTo("The database is down.");

    table.savesFail = false;
    table.pass(2_100);
    assertThat(table.saves.values()).containsExactly("3");
    assertThat(unsaved()).isNull();
  }

  @Test
  void aFailedSaveIsNeverWrittenAfterANewerOne() {
    startAndSave("1");
    table.savesFail = true;
    table.grants(leader, leader.save("2"));
    table.savesFail = false;
    assertThat(table.grants(leader, leader.save("3"))).isTrue();
    table.pass(5_000);
    table.loseNodeAndResume();
    table.pass(5_000);

    assertThat(table.saves.values()).containsExactly("3");
  }

  @Test
  void aFailedSaveGoesAlongWhenTheRoomIsHandedOverAndIsNotWrittenTwice() {
    startAndSave("1");
    table.savesFail = true;
    table.grants(leader, leader.save("2"));
    leader.show(false);
    table.pass(100);
    table.keptCheckpoint = table.room.lastSnapshot(table.now);
    table.savesFail = false;
    table.checkpointsStall = true;
    table.loseNodeAndResume();
    table.pass(3_000);
    assertThat(table.saves.values())
        .as("while that snapshot could be restored again")
        .containsExactly("1");

    table.checkpointsStall = false;
    table.pass(100);
    assertThat(table.saves.values()).containsExactly("2");
    assertThat(unsaved()).isNull();

    assertThat(table.grants(guest, guest.save("3"))).isTrue();
    table.loseNodeAndResume();
    table.pass(3_000);
    assertThat(table.saves.values()).containsExactly("3");
  }

  @Test
  void aMatchThatClaimsItsSaveLateStillHasItAfterAFailover() {
    table.grants(leader, leader.ask("'t': 'start', 'keepSave': true, 'match': 0"));
    table.checkpointsStall = true;
    leader.save("1");
    table.pass(100);
    table.checkpointsStall = false;
    table.loseNodeAndResume();

    assertThat(table.grants(leader, leader.save("2"))).isTrue();
  }

  @Test
  void aRefusedContinueLeavesTheRunningMatchItsSave() {
    startAndSave("{'level': 1}");
    table.saves.replaceAll((key, json) -> json.substring(1));
    assertThat(table.grants(leader, resume(leader, ""))).isFalse();

    assertThat(table.grants(leader, leader.save("2"))).isTrue();
  }

  @Test
  void aStartThatOvertakesTheAnswerAboutASaveLeavesItAlone() {
    startAndSave("40");
    table.savesStall = true;
    leader.ask("'t': 'peek'");
    leader.start();
    table.pass(300);
    table.savesStall = false;

    assertThat(table.grants(leader, leader.save("1"))).isFalse();
  }

  @Test
  void continueLoadsTheSaveThatHadFailed() {
    assertThat(table.grants(leader, leader.start())).isTrue();
    table.savesFail = true;
    table.grants(leader, leader.save("{'level': 2}"));
    assertThat(table.grants(leader, resume(leader, ""))).isFalse();

    table.savesFail = false;
    long peek = leader.ask("'t': 'peek'");
    assertThat(table.grants(leader, resume(leader, ""))).isTrue();
    assertThat(leader.answers.get(peek).get("found").asBoolean()).isTrue();
    assertThat(guest.mirror.saved).isEqualTo(object("{'level': 2}"));
  }

  @Test
  void anEmptyRoomGoesOnTryingItsLastSaveForAMinute() {
    for (int downMs : new int[] {50_000, 70_000}) {
      Table lone = new Table("");
      Page page = lone.join();
      lone.grants(page, page.start());
      lone.savesFail = true;
      lone.grants(page, page.save("1"));
      page.say("{'t': 'leave'}");
      lone.pass(downMs);
      assertThat(lone.ended).isEqualTo(downMs > 60_000);

      lone.savesFail = false;
      lone.pass(2_100);
      assertThat(lone.ended).isTrue();
      assertThat(lone.saves).hasSize(downMs > 60_000 ? 0 : 1);
    }
  }

  @Test
  void aSaveIsNotDeletedWhileItsOwnerIsAway() {
    startAndSave("1");
    leader.show(false);
    table.pass(100);
    assertThat(table.grants(guest, guest.save("null"))).isFalse();
    leader.show(true);
    leader.hangUp();
    table.pass(100);
    assertThat(table.grants(guest, guest.save("null"))).isFalse();
    assertThat(table.saves.values()).containsExactly("1");

    leader.dial();
    table.pass(100);
    assertThat(table.grants(guest, guest.save("null"))).isTrue();
    assertThat(table.saves).isEmpty();
  }

  @Test
  void aStartByOneWhoCouldNotBeToldOfTheirSaveLeavesItAlone() {
    startAndSave("40");
    table.savesFail = true;
    assertThat(table.grants(leader, leader.ask("'t': 'peek'"))).isFalse();
    table.savesFail = false;
    assertThat(table.grants(leader, leader.start())).isTrue();
    assertThat(table.grants(leader, leader.save("1"))).isFalse();

    assertThat(table.grants(leader, leader.start())).isTrue();
    assertThat(table.grants(leader, leader.save("1"))).isFalse();

    table.grants(leader, leader.ask("'t': 'peek'"));
    table.grants(leader, leader.ask("'t': 'start', 'keepSave': true, 'match': 3"));
    assertThat(table.grants(leader, leader.save("1"))).isFalse();
    assertThat(table.saves.values()).containsExactly("40");
    assertThat(unsaved()).contains("earlier save");
  }

  @Test
  void anothersSaveIsContinuedOnlyOnTheirOfferAndTheLeadersWord() {
    Page third = table.join();
    leader.show(false);
    table.pass(100);
    table.grants(guest, guest.start());
    table.grants(guest, guest.save("{'level': 5}"));
    String from = ", 'from': '" + guest.id() + "'";

    table.grants(guest, guest.ask("'t': 'peek'"));
    assertThat(leader.room.at("/savedGames/0/id").asText()).isEqualTo(guest.id());
    assertThat(table.grants(leader, resume(leader, from))).isFalse();

    table.grants(guest, guest.ask("'t': 'peek', 'offer': true"));
    table.pass(2_000);
    table.loseNodeAndResume();
    guest.show(false);
    table.pass(100);
    assertThat(third.hosting).isNotNull();
    assertThat(table.grants(third, resume(third, from))).isFalse();
    assertThat(table.grants(leader, resume(leader, from))).isTrue();

    assertThat(leader.mirror.saved).isEqualTo(object("{'level': 5}"));
    assertThat(leader.room.get("savedGames")).isEmpty();
    assertThat(table.grants(third, third.save("6"))).isTrue();
    assertThat(table.saves.values()).containsExactly("6");
  }

  @Test
  void aFullLobbyCanAskAboutItsSavesAtOnce() {
    Table full = new Table(", 'max': 64");
    List<Page> pages = Stream.generate(full::join).limit(64).toList();
    full.savesStall = true;
    List<Long> peeks = pages.stream().map(page -> page.ask("'t': 'peek'")).toList();
    full.settle();
    full.savesStall = false;

    assertThat(pages).allMatch(page -> full.grants(page, peeks.get(pages.indexOf(page))));
  }
}
