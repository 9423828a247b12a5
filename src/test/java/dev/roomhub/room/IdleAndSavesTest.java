package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdleAndSavesTest {
  private final Table table = new Table(new RoomSettings(900_000, 60_000, 300_000, false), "");
  private final Page host = table.join();

  private boolean isOk(Page page, long request) {
    table.settle();
    return page.answers.get(request).get("ok").asBoolean();
  }

  @Test
  void anIdleRoomLeavesTheListWarnsAndCloses() {
    table.pass(299_000);
    host.setShared("{'automatic': 1}");
    assertThat(table.listing).isNotNull();
    table.pass(2_000);
    assertThat(table.listing).isNull();
    table.pass(539_000);
    assertThat(host.room.get("closesAt").asDouble()).isEqualTo(900_000);
    host.write(out -> out.writeByte(7));
    table.pass(50);
    assertThat(host.room.get("closesAt").asDouble()).isZero();
    assertThat(table.listing).isNotNull();
    table.pass(900_000);
    assertThat(host.closed.code()).isEqualTo(CloseCode.IDLE);
    assertThat(table.ended).isTrue();
  }

  @Test
  void aResumeIsActivityOnlyWhenItBringsThePageBackIntoView() {
    table.pass(850_000);
    host.dial();
    table.pass(50);
    assertThat(host.room.get("closesAt").asDouble()).isEqualTo(900_000);
    host.say("{'t': 'presence', 'state': 'hidden'}");
    table.settle();
    host.dial();
    table.pass(50);
    assertThat(host.room.get("closesAt").asDouble()).isZero();
  }

  @Test
  void aClosingRoomWritesItsSlowSaveFirstAndRefusesJoins() {
    host.start();
    table.pass(899_000);
    table.savesStall = true;
    host.save("{'level': 1}");
    long newest = host.save("{'level': 2}");
    table.pass(2_000);
    assertThat(table.join().closed)
        .isEqualTo(new Table.Closed(CloseCode.BUSY, "That room is closing."));
    assertThat(host.online).isTrue();
    table.savesStall = false;
    assertThat(isOk(host, newest)).isTrue();
    assertThat(table.saves.values()).containsExactly("{\"level\":2}");
    assertThat(host.closed.code()).isEqualTo(CloseCode.IDLE);
    assertThat(table.ended).isTrue();
    assertThat(table.listing).isNull();
  }

  @Test
  void savesBehindASlowDatabaseMergeAndAreAllAnswered() {
    host.start();
    table.settle();
    table.savesStall = true;
    List<Long> requests = IntStream.range(0, 100).mapToObj(i -> host.save("" + i)).toList();
    table.settle();
    table.savesStall = false;
    assertThat(requests).allMatch(request -> isOk(host, request));
    assertThat(table.saves.values()).containsExactly("99");
  }

  @Test
  void aSaveIsTheStartersWhoeverHostsLater() {
    Page guest = table.join();
    host.start();
    host.say("{'t': 'presence', 'state': 'hidden'}");
    table.settle();
    assertThat(isOk(host, host.save("1"))).isFalse();
    assertThat(isOk(guest, guest.save("{'level': 3}"))).isTrue();
    long guests = guest.ask("'t': 'peek'");
    guest.say("{'t': 'presence', 'state': 'hidden'}");
    host.say("{'t': 'presence', 'state': 'visible'}");
    table.settle();
    assertThat(guest.answers.get(guests).get("found").asBoolean()).isFalse();
    assertThat(isOk(host, host.ask("'t': 'start', 'resume': true, 'match': 1"))).isTrue();
    assertThat(guest.mirror.saved).isEqualTo(object("{'level': 3}"));
  }

  @Test
  void aDamagedSaveRefusesContinueAndTheRoomGoesOn() {
    host.start();
    table.settle();
    assertThat(isOk(host, host.save("{'level': 1}"))).isTrue();
    table.saves.replaceAll((key, json) -> json.substring(1));

    long request = host.ask("'t': 'start', 'resume': true, 'match': 1");

    assertThat(isOk(host, request)).isFalse();
    assertThat(host.answers.get(request).get("reason").asText()).contains("damaged");
    assertThat(isOk(host, host.start())).isTrue();
  }

  @Test
  void aNewHostsStartDoesNotLoadTheSaveThatTheLastHostAskedFor() {
    Page guest = table.join();
    host.start();
    table.settle();
    assertThat(isOk(host, host.save("{'level': 3}"))).isTrue();
    table.savesStall = true;
    long continued = host.ask("'t': 'start', 'resume': true, 'match': 1");
    host.say("{'t': 'presence', 'state': 'hidden'}");
    table.settle();

    long fresh = guest.start();
    table.settle();
    table.savesStall = false;

    assertThat(isOk(guest, fresh)).isTrue();
    assertThat(guest.mirror.saved).isNull();
    assertThat(isOk(host, continued)).isFalse();
    assertThat(isOk(guest, guest.save("{'level': 1}"))).isTrue();
    assertThat(table.saves.values()).containsExactlyInAnyOrder("{\"level\":3}", "{\"level\":1}");
  }

  @Test
  void aStartDoesNotWaitForASlowDatabase() {
    table.savesStall = true;
    host.start();
    table.pass(300);
    assertThat(host.match()).isEqualTo(1);
  }

  @Test
  void aMatchBegunWithTheDatabaseDownSavesLaterButNeverOverAnUnseenSave() {
    table.savesFail = true;
    assertThat(isOk(host, host.ask("'t': 'start', 'resume': true, 'match': 0"))).isFalse();
    assertThat(isOk(host, host.start())).isTrue();
    assertThat(isOk(host, host.save("1"))).isFalse();
    table.savesFail = false;
    assertThat(isOk(host, host.save("2"))).isTrue();

    table.savesFail = true;
    assertThat(isOk(host, host.start())).isTrue();
    table.savesFail = false;
    assertThat(isOk(host, host.save("3"))).isFalse();
    assertThat(table.saves.values()).containsExactly("2");
  }
}
