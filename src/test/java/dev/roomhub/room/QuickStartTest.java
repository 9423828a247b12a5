package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import org.junit.jupiter.api.Test;

class QuickStartTest {
  private Table table;

  private Page askFor(String settings) {
    Page page = table.newPage();
    page.alsoInJoin = "{'quick': " + settings + "}";
    page.dial();
    table.pass(100);
    return page;
  }

  private Page open(String options) {
    table =
        new Table(Table.DURABLE, options + ", 'settings': {'map': {'options': ['ice', 'lava']}}");
    return askFor("{'map': 'lava'}");
  }

  /** That the match after the page's present one starts in about ten seconds, as it was told. */
  private void startsInTenSeconds(Page page) {
    int match = page.match();
    assertThat(page.room.get("nextAt").asDouble()).isBetween(table.now + 9_800, table.now + 10_000);
    table.pass(9_700);
    assertThat(page.match()).isEqualTo(match);
    table.pass(400);
    assertThat(page.match()).isEqualTo(match + 1);
    assertThat(page.room.get("nextAt").asDouble()).isZero();
  }

  @Test
  void itStartsTenSecondsAfterItHasEnoughPlayersAndAfterEachResult() {
    Page first = open(", 'min': 2");
    table.pass(20_000);
    assertThat(first.room.get("nextAt").asDouble()).isZero();
    Page second = askFor("{}");
    table.pass(5_000);
    second.say("{'t': 'leave'}");
    table.pass(20_000);
    assertThat(first.match()).isZero();
    askFor("{}");
    startsInTenSeconds(first);
    first.gameOver("{}");
    table.pass(100);
    startsInTenSeconds(first);
  }

  @Test
  void botsCountAsEnoughButNotAsFull() {
    startsInTenSeconds(open(", 'seats': 2, 'bots': 2"));
  }

  @Test
  void itStartsOnceItsSeatsAreTakenAndThenTakesOnlyTheInvited() {
    Page first = open(", 'seats': 2");
    askFor("{'map': 'lava'}");
    assertThat(first.match()).isOne();
    assertThat(askFor("{}").closed.code()).isEqualTo(CloseCode.FULL);
    assertThat(table.join().online).isTrue();
    first.gameOver("{}");
    table.pass(100);
    startsInTenSeconds(first);
  }

  @Test
  void itHasTheSettingsThatWereAskedForAndNobodyRunsIt() {
    Page first = open("");
    Page second = askFor("{}");
    assertThat(second.room.at("/settings/map").asText()).isEqualTo("lava");
    assertThat(askFor("{'map': 'ice'}").closed.code()).isEqualTo(CloseCode.FULL);
    for (String request :
        new String[] {
          "'t': 'kick', 'player': '" + second.id() + "'",
          "'t': 'private', 'on': true",
          "'t': 'settings', 'values': {'map': 'ice'}"
        }) {
      assertThat(table.grants(first, first.ask(request))).as(request).isFalse();
    }
  }

  @Test
  void itsCountdownOutlivesAFailover() {
    Page first = open("");
    double nextAt = first.room.get("nextAt").asDouble();
    table.pass(4_000);
    table.loseNodeAndResume();
    assertThat(first.room.get("nextAt").asDouble()).isEqualTo(nextAt);
    table.pass(6_000);
    assertThat(first.match()).isOne();
  }

  @Test
  void anOrdinaryRoomTakesNobodyWhoAsksForOne() {
    table = new Table("");
    table.join();
    assertThat(askFor("{}").closed.code()).isEqualTo(CloseCode.FULL);
  }
}
