package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReopeningTest {
  private final Table table = new Table(Table.DURABLE, "");
  private final Page leader = table.join();
  private final Page guest = table.join();
  private final String next = table.spec.replace("'test'", "'test', 'version': '2', 'teams': 2");

  private void reloadAs(Page page, String spec) {
    page.spec = spec;
    page.room.removeAll();
    page.reload();
    table.pass(100);
  }

  private Page strangerWith(String spec) {
    Page stranger = new Page(table, "a stranger's own secret");
    table.pages.add(stranger);
    reloadAs(stranger, spec);
    return stranger;
  }

  @Test
  void playersWhoReloadIntoANewVersionMeetUnderTheSameLeader() {
    Page unwanted = table.join();
    table.grants(leader, leader.ask("'t': 'kick', 'player': '" + unwanted.id() + "'"));
    table.grants(leader, leader.ask("'t': 'private', 'on': true"));
    table.grants(leader, leader.start());
    String leaderId = leader.id();

    for (int tries = 0; tries < 3; tries++) {
      reloadAs(leader, next);
      assertThat(leader.closed.code()).isEqualTo(CloseCode.MISMATCH);
      table.pass(20_000);
    }
    assertThat(guest.online).isTrue();
    reloadAs(guest, next);
    table.loseNodeAndResume();
    reloadAs(leader, next);
    reloadAs(unwanted, next);

    assertThat(leader.id()).isEqualTo(leaderId).isEqualTo(guest.room.get("leader").asText());
    assertThat(leader.players.values())
        .extracting(each -> each.get("team").asInt())
        .containsExactly(0, 1);
    assertThat(leader.room.get("phase").asText()).isEqualTo("lobby");
    assertThat(leader.room.get("private").asBoolean()).isTrue();
    assertThat(unwanted.closed.code()).isEqualTo(CloseCode.KICKED);
    assertThat(table.grants(leader, leader.start())).isTrue();
  }

  @Test
  void aPageOfTheOldVersionThatComesBackIsToldToReload() {
    guest.hangUp();
    reloadAs(leader, next);
    guest.dial();
    table.settle();

    assertThat(leader.online).isTrue();
    assertThat(guest.closed.reason()).contains("reload");
  }

  @Test
  void aStrangerCannotEndAMatchWhoseLinksAreDownButLearnsWhatItIs() {
    table.grants(leader, leader.start());
    leader.hangUp();
    guest.hangUp();
    Page stranger = strangerWith(next);
    leader.dial();
    table.settle();

    assertThat(leader.match()).isEqualTo(1);
    assertThat(stranger.closed.code()).isEqualTo(CloseCode.MISMATCH);
    assertThat(stranger.otherGame.get("title").asText()).isEqualTo("Test");
    assertThat(stranger.otherGame.get("link").asText()).isEqualTo("https://games.example/test");
  }

  @Test
  void aMemberCannotTakeTheRoomFromALeaderWhoIsAway() {
    table.grants(leader, leader.start());
    leader.show(false);
    leader.hangUp();
    table.settle();
    reloadAs(guest, next);
    leader.dial();
    table.settle();

    assertThat(guest.closed.code()).isEqualTo(CloseCode.MISMATCH);
    assertThat(leader.online && leader.match() == 1).isTrue();
  }

  @Test
  void aWishThatIsNotRepeatedLapses() {
    Page duplicate = guest.secondTab();
    duplicate.token = guest.token;
    reloadAs(duplicate, next);
    table.pass(31_000);
    reloadAs(leader, next);

    assertThat(guest.online).isTrue();
  }

  @Test
  void whereFewerFitTheLeaderAndWhoeverAskedKeepTheirSeats() {
    Page third = table.join();
    String smaller = next.replace("'teams'", "'max'");
    guest.hangUp();
    reloadAs(leader, smaller);
    reloadAs(third, smaller);

    assertThat(third.players).containsOnlyKeys(leader.number, third.number);
  }

  @Test
  void aPageDoesNotResumeIntoARoomThatWasReopenedTwice() {
    guest.hangUp();
    reloadAs(leader, next);
    reloadAs(leader, table.spec);
    guest.dial();
    table.settle();

    assertThat(leader.online).isTrue();
    assertThat(guest.closed.code()).isEqualTo(CloseCode.MISMATCH);
  }

  @Test
  void pagesThatForgetWhoTheyAreMeetToo() {
    for (Page page : List.of(leader, guest)) {
      page.say("{'t': 'presence', 'state': 'closing'}");
      page.hangUp();
    }
    table.settle();
    assertThat(strangerWith(next).online).isTrue();
  }

  @Test
  void anotherGameOrSlotNeverTakesTheRoom() {
    guest.hangUp();
    for (String other : List.of("'other'", "'test', 'slot': 'cup'")) {
      reloadAs(leader, table.spec.replace("'test'", other));
      assertThat(leader.closed.code()).isEqualTo(CloseCode.MISMATCH);
    }
  }
}
