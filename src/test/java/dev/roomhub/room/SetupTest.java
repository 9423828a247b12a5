package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetupTest {
  private static final String DECLARED =
      ", 'settings': {'rounds': {'range': [1, 10], 'default': 3}, 'map': {'options': ['ice', 7]}},"
          + " 'choices': {'hat': {'options': ['cap', 'crown']}, 'shy': {'default': false}}";

  private final Table table = new Table(Table.DURABLE, DECLARED);
  private final Page leader = table.join();

  private static String choicesOf(Page of, Page seenBy) {
    return seenBy.players.get(of.number).get("choices").toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'rounds': 0",
        "'rounds': 11",
        "'rounds': 1.5",
        "'rounds': '3'",
        "'rounds': null",
        "'rounds': [3]",
        "'map': '7'",
        "'hat': 'cap'"
      })
  void aSettingThatWasNotDeclaredIsRefusedWhole(String wrong) {
    String other = wrong.contains("map") ? "'rounds': 4, " : "'map': 7, ";
    assertThat(
            table.grants(leader, leader.ask("'t': 'settings', 'values': {" + other + wrong + "}")))
        .isFalse();
    assertThat(leader.room.get("settings")).hasToString("{\"rounds\":3,\"map\":\"ice\"}");
  }

  @Test
  void soIsAChoiceButAJoinOnlyLosesIt() {
    assertThat(table.grants(leader, leader.ask("'t': 'choose', 'values': {'shy': 1}"))).isFalse();
    Page guest = table.newPage();
    guest.alsoInJoin = "{'choices': {'hat': 'crown', 'shy': 1, 'gone': true}}";
    guest.dial();
    table.pass(100);
    assertThat(choicesOf(guest, leader)).isEqualTo("{\"hat\":\"crown\",\"shy\":false}");
  }

  @Test
  void whatWasGrantedOutlivesAFailoverAndAReload() {
    Page guest = table.join();
    assertThat(table.grants(leader, leader.ask("'t': 'settings', 'values': {'map': 7.0}")))
        .isTrue();
    assertThat(table.grants(guest, guest.ask("'t': 'choose', 'values': {'shy': true}"))).isTrue();
    table.loseNodeAndResume();
    guest.reload();
    table.pass(1_200);
    assertThat(guest.room.at("/settings/map").asInt()).isEqualTo(7);
    assertThat(choicesOf(guest, guest)).isEqualTo("{\"hat\":\"cap\",\"shy\":true}");
  }

  @Test
  void aPageWithOtherEntriesIsOfAnotherGame() {
    Page other = table.newPage();
    other.spec = table.spec.replace("10]", "11]");
    other.dial();
    table.settle();
    assertThat(other.closed.code()).isEqualTo(CloseCode.MISMATCH);
  }

  @Test
  void onlyARoomThatUsesNoneOfThisIsLeftToAReleaseWithoutIt() {
    assertThat(table.room.snapshot(0)[0]).isEqualTo((byte) 3);
    for (String options : new String[] {"", ", 'bots': 1", ", 'bots': 2", ", 'lateJoin': false"}) {
      Table other = new Table(options);
      other.join();
      assertThat(other.room.snapshot(0)[0]).isEqualTo((byte) (options.matches("|.*1") ? 1 : 3));
    }
  }
}
