package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.binary.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
  private static List<String> seats(Page page) {
    return page.room.get("seats").valueStream().map(JsonNode::textValue).toList();
  }

  private static List<Integer> teams(Page page) {
    return page.players.values().stream().map(player -> player.get("team").asInt()).toList();
  }

  @Test
  void aStartNeedsTheHostAndEnoughPlayersAndIsSafeToRepeat() {
    Table table = new Table(", 'min': 2, 'countdown': 3");
    Page host = table.join();
    long tooEarly = host.start();
    table.settle();
    assertThat(host.answers.get(tooEarly).get("reason").asText()).contains("1 more player");
    Page guest = table.join();
    long notHers = guest.start();
    table.settle();
    assertThat(guest.answers.get(notHers).get("ok").asBoolean()).isFalse();
    long first = host.start();
    long again = host.start();
    table.pass(500);
    assertThat(Stream.of(first, again)).allMatch(id -> host.answers.get(id).get("ok").asBoolean());
    assertThat(guest.match()).isEqualTo(1);
    assertThat(guest.room.get("startsAt").asDouble()).isEqualTo(3_000);
  }

  @Test
  void onlyTheFirstResultCountsAndLaterActionsAreRefused() {
    Table table = new Table("");
    Page host = table.join();
    host.start();
    table.settle();
    host.gameOver("{'text': 'first'}");
    host.gameOver("{'text': 'second'}");
    Page.Action late = host.act("count");
    table.pass(50);
    assertThat(host.room.at("/result/text").asText()).isEqualTo("first");
    assertThat(late.verdict).isEqualTo(Verdict.MATCH_OVER);
  }

  @Test
  void teamsStayEvenButForPlayersWhoChose() {
    Table table = new Table(", 'teams': 2");
    List<Page> pages = Stream.generate(table::join).limit(5).toList();
    assertThat(teams(pages.get(0))).containsExactly(0, 1, 0, 1, 0);
    pages.get(1).say("{'t': 'leave'}");
    table.settle();
    assertThat(teams(pages.get(0))).containsExactly(0, 0, 1, 1);
    pages.get(2).say("{'t': 'team', 'team': 1}");
    table.settle();
    pages.get(0).start();
    table.settle();
    assertThat(teams(pages.get(0))).as("a switch moves nobody else").containsExactly(0, 1, 1, 1);
    pages.get(3).say("{'t': 'team', 'team': 0}");
    table.join();
    assertThat(teams(pages.get(0))).containsExactly(0, 1, 1, 1, 0);
  }

  @Test
  void teamsThatLeaversMadeUnevenAreEvenedForTheNextMatchOnAnyNode() {
    Table table = new Table(Table.DURABLE, ", 'teams': 2");
    List<Page> pages = Stream.generate(table::join).limit(4).toList();
    Page host = pages.get(0);
    host.start();
    table.settle();
    pages.get(1).say("{'t': 'leave'}");
    pages.get(3).say("{'t': 'leave'}");
    table.settle();
    host.gameOver("{'team': 0}");
    table.pass(50);
    assertThat(teams(host)).containsExactly(0, 0);
    table.failOver(table.keptCheckpoint);
    table.settle();
    host.dial();
    pages.get(2).dial();
    table.settle();
    host.start();
    table.settle();
    assertThat(teams(host)).containsExactly(0, 1);
  }

  @Test
  void theSeatedAreEvenlySplitInEveryMatch() {
    Table table = new Table(", 'teams': 2, 'seats': 4");
    List<Page> pages = Stream.generate(table::join).limit(6).toList();
    Page host = pages.get(0);
    pages.get(1).say("{'t': 'leave'}");
    table.settle();
    for (int match = 1; match <= 6; match++) {
      host.start();
      table.settle();
      assertThat(host.match()).isEqualTo(match);
      assertThat(host.players.values())
          .filteredOn(player -> !player.get("seat").isNull())
          .extracting(player -> player.get("team").asInt())
          .containsExactlyInAnyOrder(0, 0, 1, 1);
    }
  }

  @Test
  void seatsRotateWatchersCannotActAndALeaversSeatStaysEmpty() {
    Table table = new Table(", 'seats': 2");
    Page a = table.join();
    Page b = table.join();
    Page c = table.join();
    a.start();
    table.settle();
    assertThat(seats(c)).containsExactly(a.id(), b.id());
    Page.Action watchers = c.act("count");
    table.pass(50);
    assertThat(watchers.verdict).isEqualTo(Verdict.WATCHER);
    a.start();
    table.settle();
    assertThat(seats(c)).containsExactly(b.id(), c.id());
    b.hangUp();
    table.pass(30_100);
    assertThat(seats(c)).containsExactly(null, c.id());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 8, 13})
  void aCupOfAnySizeTakesOneMatchForEachLoser(int entrants) {
    Table table = new Table(", 'cup': true, 'max': 16");
    Page host = Stream.generate(table::join).limit(entrants).toList().get(0);
    host.start();
    table.settle();
    String winner = null;
    while (host.room.at("/cup/champion").isNull()) {
      winner = seats(host).get(1);
      host.gameOver("{'winner': '" + winner + "'}");
      table.pass(4_050);
    }
    assertThat(host.match()).isEqualTo(entrants - 1);
    assertThat(host.room.at("/cup/champion").asText()).isEqualTo(winner);
    assertThat(host.room.at("/cup/round")).isEqualTo(host.room.at("/cup/rounds"));
  }

  @Test
  void aCupReplaysADrawGivesWalkoversAndSurvivesItsNode() {
    Table table = new Table(Table.DURABLE, ", 'cup': true");
    List<Page> pages = Stream.generate(table::join).limit(3).toList();
    Page host = pages.get(0);
    host.start();
    table.settle();
    host.gameOver("{}");
    table.settle();
    table.failOver(table.keptCheckpoint);
    table.settle();
    pages.forEach(Page::dial);
    table.pass(4_050);
    assertThat(seats(host)).containsExactly(pages.get(1).id(), host.id());
    pages.get(2).say("{'t': 'leave'}");
    pages.get(1).say("{'t': 'leave'}");
    table.settle();
    assertThat(host.room.at("/result/winner").asText()).isEqualTo(host.id());
    assertThat(host.room.at("/cup/champion").asText()).isEqualTo(host.id());
  }
}
