package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.MessageType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private final Table table = new Table(", 'max': 3");
  private final Page host = table.join();
  private final Page guest = table.join();

  @Test
  void aSeatIsHeldForThirtySeconds() {
    guest.hangUp();
    table.pass(29_900);
    assertThat(host.players.get(guest.number).get("away").asBoolean()).isTrue();
    table.pass(200);
    assertThat(host.players).containsOnlyKeys(host.number);
    guest.dial();
    table.settle();
    assertThat(guest.closed.code()).isEqualTo(CloseCode.GONE);
  }

  @Test
  void aPageThatWasPutAwayHasFiveMinutes() {
    guest.say("{'t': 'presence', 'state': 'hidden'}");
    guest.hangUp();
    table.pass(299_900);
    assertThat(host.players).hasSize(2);
    table.pass(200);
    assertThat(host.players).hasSize(1);
  }

  @Test
  void aRoomEndsWithItsLastHold() {
    host.say("{'t': 'leave'}");
    guest.hangUp();
    table.pass(29_900);
    assertThat(table.listing).isNull();
    assertThat(table.ended).isFalse();
    table.pass(200);
    assertThat(table.ended).isTrue();
  }

  @Test
  void aHeldSeatCountsTowardsFull() {
    table.join().hangUp();
    assertThat(table.join().closed.code()).isEqualTo(CloseCode.FULL);
    table.pass(100);
    assertThat(table.listing).extracting("players", "away").containsExactly(2, 1);
  }

  @Test
  void theRoomListFollowsTheHostsRoundTrip() {
    host.send(new byte[] {MessageType.PING, 1, 80});
    guest.send(new byte[] {MessageType.PING, 1, 20});
    table.pass(600);
    assertThat(table.listing.ping()).isEqualTo(80);
    host.say("{'t': 'leave'}");
    table.pass(100);
    assertThat(table.listing.ping()).isEqualTo(20);
  }

  @Test
  void aSecondTabIsASecondPlayerAndAReopenedOneIsTheSame() {
    Page second = guest.secondTab();
    second.dial();
    table.settle();
    assertThat(second.id()).isNotEqualTo(guest.id());
    guest.hangUp();
    Page reopened = guest.secondTab();
    reopened.dial();
    table.settle();
    assertThat(reopened.id()).isEqualTo(guest.id());
    guest.dial();
    table.settle();
    assertThat(guest.closed.code()).isEqualTo(CloseCode.REPLACED);
  }

  @Test
  void aJoinThatWasOvertakenByALaterOneLeavesTheLaterOneSeated() {
    guest.dial();
    Table.Socket slow = guest.socket;
    guest.dial();
    table.deliverUp(guest.socket);
    table.deliverUp(slow);
    table.pass(100);
    assertThat(guest.online).isTrue();
  }

  @Test
  void onlyTheHostRemovesAPlayerWhoCannotComeBack() {
    guest.say("{'t': 'kick', 'player': '" + host.id() + "'}");
    host.say("{'t': 'kick', 'player': '" + guest.id() + "'}");
    table.settle();
    assertThat(host.online).isTrue();
    assertThat(guest.closed.code()).isEqualTo(CloseCode.KICKED);
    guest.reload();
    table.settle();
    assertThat(guest.closed.code()).isEqualTo(CloseCode.KICKED);
  }

  @Test
  void unnamedPlayersGetDifferentNames() {
    Table crowd = new Table(", 'max': 64");
    Page first = Stream.generate(crowd::join).limit(64).toList().get(0);
    assertThat(first.players.values()).extracting(row -> row.get("name")).doesNotHaveDuplicates();
  }

  @Test
  void namesAreTidiedAndBounded() {
    guest.say("{'t': 'name', 'name': '  Ann \\n\\u202e Lee '}");
    table.pass(50);
    assertThat(host.players.get(guest.number).get("name").asText()).isEqualTo("Ann Lee");
    guest.say("{'t': 'name', 'name': '" + "😀".repeat(25) + "'}");
    table.settle();
    assertThat(guest.closed.reason()).contains("24 characters");
  }

  @Test
  void dutyMovesFromAHiddenHostAndDoesNotComeBack() {
    host.say("{'t': 'presence', 'state': 'hidden'}");
    host.say("{'t': 'presence', 'state': 'visible'}");
    table.settle();
    assertThat(host.room.get("host").asText()).isEqualTo(guest.id());
  }

  @Test
  void withEveryTabHiddenTheFirstVisibleOneTakesOver() {
    guest.say("{'t': 'presence', 'state': 'hidden'}");
    table.settle();
    host.say("{'t': 'presence', 'state': 'hidden'}");
    table.settle();
    assertThat(host.hosting).isNotNull();
    guest.say("{'t': 'presence', 'state': 'visible'}");
    table.settle();
    assertThat(guest.hosting).isNotNull();
  }

  @Test
  void dutyMovesWhenTheHostsLoopHasStoodStillForFiveSeconds() {
    host.loop = true;
    host.dial();
    table.pass(4_000);
    host.write(out -> out.writeByte(8));
    table.pass(5_000);
    assertThat(host.hosting).isNotNull();
    table.pass(600);
    assertThat(guest.hosting).isNotNull();
  }

  @Test
  void aReloadedHostLosesDutyEvenIfItsOldSocketNeverClosed() {
    host.socket = null;
    host.reload();
    table.settle();
    assertThat(guest.hosting).isNotNull();
    assertThat(guest.players).hasSize(2);
  }
}
