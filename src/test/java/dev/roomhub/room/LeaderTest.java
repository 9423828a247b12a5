package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeaderTest {
  private final Table table = new Table(Table.DURABLE, "");
  private final Page creator = table.join();
  private final Page second = table.join();
  private final Page third = table.join();

  private String leader() {
    return third.room.get("leader").asText();
  }

  private static long kick(Page by, Page unwanted) {
    return by.ask("'t': 'kick', 'player': '" + unwanted.id() + "'");
  }

  @Test
  void theCreatorLeadsThroughAHiddenTabAReloadADropAndAFailover() {
    creator.show(false);
    table.pass(100);
    assertThat(second.hosting).isNotNull();
    creator.reload();
    table.pass(100);
    creator.hangUp();
    table.pass(20_000);
    table.loseNodeAndResume();
    creator.dial();
    table.pass(100);

    assertThat(leader()).isEqualTo(creator.id());
    assertThat(creator.hosting).isNull();
    assertThat(table.grants(creator, creator.start())).isTrue();
  }

  @Test
  void whenTheLeaderLeavesTheLongestPresentPlayerLeadsForGood() {
    second.hangUp();
    table.settle();
    creator.say("{'t': 'leave'}");
    table.pass(100);
    second.dial();
    table.pass(100);
    table.loseNodeAndResume();

    assertThat(leader()).isEqualTo(third.id());
  }

  @Test
  void aHostWhoDoesNotLeadMayStartButNeitherRemoveNorHideTheRoom() {
    creator.show(false);
    table.pass(100);

    assertThat(table.grants(second, kick(second, creator))).isFalse();
    assertThat(table.grants(second, second.ask("'t': 'private', 'on': true"))).isFalse();
    assertThat(table.grants(third, third.start())).isFalse();
    assertThat(table.grants(second, second.start())).isTrue();
    assertThat(third.players).hasSize(3);
    assertThat(third.room.get("private").asBoolean()).isFalse();

    assertThat(table.grants(creator, creator.ask("'t': 'private', 'on': true"))).isTrue();
    assertThat(table.grants(creator, kick(creator, second))).isTrue();
    assertThat(second.closed.code()).isEqualTo(CloseCode.KICKED);
    assertThat(third.hosting).isNotNull();
  }

  @Test
  void afterThirtySecondsOfAbsenceTheNextPlayerMayStartUntilTheLeaderIsBack() {
    creator.show(false);
    second.show(false);
    table.pass(100);
    second.show(true);
    table.pass(20_000);
    table.loseNodeAndResume();
    table.pass(7_000);
    assertThat(third.hosting).isNotNull();
    assertThat(table.grants(second, second.start())).isFalse();

    table.pass(5_000);
    assertThat(third.room.get("deputy").asText()).isEqualTo(second.id());
    assertThat(table.grants(second, kick(second, creator))).isFalse();
    assertThat(table.grants(second, second.start())).isTrue();
    assertThat(table.grants(second, second.start())).as("in mid-match").isFalse();

    creator.show(true);
    table.pass(100);
    assertThat(third.room.get("deputy").isNull()).isTrue();
    assertThat(leader()).isEqualTo(creator.id());
  }

  @Test
  void removingAPersonRemovesAllTheirPagesAndHeldSeats() {
    Page open = second.secondTab();
    Page dropped = second.secondTab();
    open.dial();
    dropped.dial();
    table.settle();
    dropped.hangUp();

    assertThat(table.grants(creator, kick(creator, second))).isTrue();
    dropped.dial();
    table.settle();

    assertThat(third.players).hasSize(2);
    assertThat(List.of(second, open, dropped))
        .allMatch(page -> page.closed.code() == CloseCode.KICKED);
  }

  @Test
  void leavingWhileTheLeaderDecidesIsNoWayRoundABan() {
    second.say("{'t': 'leave'}");
    table.settle();
    assertThat(table.grants(creator, kick(creator, second))).isTrue();
    second.reload();
    table.settle();

    assertThat(second.closed.code()).isEqualTo(CloseCode.KICKED);
  }

  @Test
  void removingAnotherTabOfOnesOwnBansNobody() {
    Page tab = creator.secondTab();
    tab.dial();
    table.settle();

    assertThat(table.grants(creator, kick(creator, tab))).isTrue();
    assertThat(table.grants(creator, kick(creator, creator))).isFalse();
    Page again = creator.secondTab();
    again.dial();
    table.settle();

    assertThat(tab.closed.code()).isEqualTo(CloseCode.KICKED);
    assertThat(creator.online && again.online).isTrue();
  }

  @Test
  void namesThatLookAlikeAreNumbered() {
    String longest = "W".repeat(24);
    table.grants(creator, creator.ask("'t': 'name', 'name': 'Ann'"));
    table.grants(second, second.ask("'t': 'name', 'name': ' ａ\u200bNN '"));
    third.name = "Ann";
    third.reload();
    table.pass(100);
    assertThat(List.of(creator.shownName(), second.shownName(), third.shownName()))
        .containsExactly("Ann", "ａ\u200bNN 2", "Ann 3");
    table.loseNodeAndResume();
    assertThat(creator.players.values())
        .extracting(player -> player.path("numbered").asBoolean())
        .containsExactly(false, true, true);

    table.grants(creator, creator.ask("'t': 'name', 'name': '" + longest + "'"));
    table.grants(creator, creator.ask("'t': 'name', 'name': '" + longest + "'"));
    table.grants(second, second.ask("'t': 'name', 'name': '" + longest + "'"));
    table.grants(third, third.ask("'t': 'name', 'name': '\u3164'"));
    assertThat(List.of(creator.shownName(), second.shownName(), third.shownName()))
        .containsExactly(longest, "W".repeat(22) + " 2", "Ann 3");

    table.grants(third, third.ask("'t': 'name', 'name': 'Ann  3'"));
    assertThat(third.players.get(third.number).has("numbered")).isFalse();
  }
}
