package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.state.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotsTest {
  private static boolean isBot(JsonNode player) {
    return player.get("id").asText().startsWith("bot");
  }

  private static List<JsonNode> bots(Page page) {
    return page.players.values().stream().filter(BotsTest::isBot).toList();
  }

  private static List<String> seats(Page page) {
    return page.room.get("seats").valueStream().map(JsonNode::textValue).toList();
  }

  private static long onTeam(Page page, int team) {
    return page.players.values().stream().filter(each -> each.get("team").asInt() == team).count();
  }

  private static void moveBot(Table table, Page writer, int bot, int x) {
    writer.write(
        out -> {
          out.writeByte(14);
          out.writeUint(bot);
          out.writeByte(0x41);
          out.writeTime(table.now);
          Page.writeDelta(out, null, Values.object("{'x': " + x + "}"));
        });
    table.pass(100);
  }

  @Test
  void aNewcomerTakesABotsSeatInMidMatchAndALeaversGoesToABot() {
    Table table = new Table(", 'seats': 2, 'bots': 2");
    Page first = table.join();
    assertThat(table.grants(first, first.start())).isTrue();
    assertThat(seats(first)).containsExactly(first.id(), "bot2");
    Page second = table.join();
    Page watcher = table.join();
    assertThat(seats(watcher)).containsExactly(first.id(), second.id());
    assertThat(bots(watcher)).isEmpty();

    first.say("{'t': 'leave'}");
    table.pass(100);
    assertThat(seats(watcher)).containsExactly("bot5", second.id());
    assertThat(watcher.room.get("leader").asText()).isEqualTo(second.id());
    assertThat(table.grants(second, second.start())).isTrue();
    assertThat(seats(watcher)).containsExactlyInAnyOrder(second.id(), watcher.id());
    assertThat(bots(watcher)).isEmpty();
  }

  @Test
  void aPersonAndABotTakeTurnsToBegin() {
    Table table = new Table(", 'seats': 2, 'bots': 2");
    Page page = table.join();
    table.grants(page, page.start());
    table.grants(page, page.start());
    assertThat(seats(page)).containsExactly("bot2", page.id());
  }

  @Test
  void peopleAreSpreadOverTheTeamsAndBotsMakeUpForTheirSwitches() {
    Table table = new Table(", 'teams': 2, 'bots': 4");
    Page first = table.join();
    Page second = table.join();
    assertThat(second.players.get(second.number).get("team").asInt()).isOne();
    table.grants(second, second.ask("'t': 'team', 'team': 0"));
    assertThat(bots(first)).allMatch(bot -> bot.get("team").asInt() == 1).hasSize(2);
  }

  @Test
  void aPlaceInTheCupPassesBetweenPeopleAndBots() {
    Table table = new Table(", 'cup': true, 'bots': 4");
    Page first = table.join();
    table.grants(first, first.start());
    Page second = table.join();
    assertThat(seats(second)).containsExactly(first.id(), second.id());
    first.say("{'t': 'leave'}");
    table.pass(100);
    assertThat(second.room.get("phase").asText()).isEqualTo("playing");
    assertThat(second.room.at("/cup/matches/0/players/0").asText()).startsWith("bot");
    assertThat(second.room.at("/cup/names")).hasSize(4);
    assertThat(second.room.at("/cup/names/" + second.id()).asText()).isEqualTo(second.shownName());
  }

  @Test
  void theyAreNotListedCannotBeRemovedAndKeepNoRoomOpen() {
    Table table = new Table(", 'bots': 8");
    Page page = table.join();
    assertThat(table.grants(page, page.ask("'t': 'kick', 'player': 'bot2'"))).isFalse();
    assertThat(List.of(table.listing.players(), table.listing.away())).containsExactly(1, 0);
    page.hangUp();
    table.pass(31_000);
    assertThat(table.ended).isTrue();
  }

  @Test
  void onlyTheHostWritesForThemWithinTheirRangesAndForNoPerson() {
    Table table = new Table(Table.DURABLE, ", 'bots': 3");
    Page host = table.join();
    Page guest = table.join();
    table.grants(host, host.start());
    int bot = bots(guest).get(0).get("n").asInt();
    moveBot(table, host, bot, 500);
    moveBot(table, guest, bot, 7);
    moveBot(table, host, guest.number, 9);
    table.pass(2_000);
    table.keptCheckpoint = table.room.snapshot(table.now);
    table.loseNodeAndResume();
    table.pass(60_000);
    assertThat(bots(guest)).singleElement().matches(each -> !each.get("away").asBoolean());
    assertThat(guest.mirror.of(bot).number("x", -1)).isEqualTo(100);
    assertThat(guest.mirror.of(guest.number).number("x", -1)).isZero();
  }

  @Test
  void aGuestWhoDeclaresThemGetsNoneAndDoesNotHost() {
    Table table = new Table("");
    Page host = table.join();
    Page guest = table.newPage();
    guest.spec = table.spec.replace("'test'", "'test', 'bots': 8");
    guest.dial();
    table.pass(100);
    assertThat(guest.players).hasSize(2);
    assertThat(guest.room.get("host").asText()).isEqualTo(host.id());
  }

  @Test
  void onlyThePlaygroundAddsMore() {
    Table table = new Table("");
    Page page = table.join();
    page.say("{'t': 'bots', 'players': 3}");
    table.settle();
    assertThat(page.closed.code()).isEqualTo(CloseCode.MALFORMED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", 'teams': 2",
        ", 'seats': 4",
        ", 'seats': 4, 'teams': 2",
        ", 'cup': true",
        ", 'dropIn': true"
      })
  void everyMatchHasItsPlayersWhoeverComesAndGoes(String options) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      Table table = new Table(Table.DURABLE, ", 'bots': 4, 'max': 6" + options);
      List<Page> people = new ArrayList<>(List.of(table.join()));
      for (int step = 0; step < 40; step++) {
        Page page = people.get(random.nextInt(people.size()));
        int what = random.nextInt(8);
        if (what < 2 && people.size() < 6) {
          people.add(table.join());
        } else if (what < 4 && people.size() > 1) {
          people.remove(page);
          page.say("{'t': 'leave'}");
        } else if (what == 4) {
          people.forEach(Page::start);
        } else if (what == 5) {
          people.stream().filter(each -> each.hosting != null).forEach(each -> each.gameOver("{}"));
        } else if (what == 6) {
          table.loseNodeAndResume();
        }
        table.pass(1_200);
        String where = "seed " + seed + ", step " + step;
        check(people, options, where);
        if (what == 4 && options.equals(", 'teams': 2")) {
          assertThat(Math.abs(onTeam(page, 0) - onTeam(page, 1))).as(where).isLessThan(2);
        }
      }
    }
  }

  private static void check(List<Page> people, String options, String where) {
    Page page = people.get(0);
    assertThat(people).as(where).allMatch(each -> each.online && each.players.equals(page.players));
    assertThat(List.of(page.room.get("host").asText(), page.room.get("leader").asText()))
        .as(where)
        .allMatch(id -> id.startsWith("p"));
    assertThat(page.players.values())
        .extracting(each -> each.get("name"))
        .as(where)
        .doesNotHaveDuplicates();
    if (options.contains("seats")) {
      assertThat(seats(page)).as(where).doesNotContainNull().doesNotHaveDuplicates();
      assertThat(bots(page)).as(where).noneMatch(bot -> bot.get("seat").isNull());
    } else {
      assertThat(page.players).as(where).hasSize(Math.max(4, people.size()));
    }
  }
}
