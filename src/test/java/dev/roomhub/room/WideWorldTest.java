package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.codec.ByteDelta;
import dev.roomhub.protocol.codec.IncrementalWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Worlds for over 256. Most of the crowd never reads its messages, which keeps these quick. */
class WideWorldTest {
  private static final int READERS = 12;

  private final Table table =
      new Table(Table.DURABLE, ", 'dropIn': true, 'view': 1.5625, 'predict': true, 'max': 1000");
  private final List<Page> readers =
      IntStream.range(0, READERS).mapToObj(i -> table.join()).toList();
  private final Page me = readers.get(0);
  private final Page other = readers.get(1);
  private final List<Table.Socket> crowd = new ArrayList<>();

  /** They are on their way, and have the readers' match and epoch to write with. */
  private void crowdComes(int count) {
    for (int i = 0; i < count; i++) {
      Page page = table.newPage();
      page.dial();
      page.room.setAll(me.room);
      crowd.add(page.socket);
      page.socket = null;
    }
  }

  /** Each goes to its place once it is in, since a heap on one point is slow to look at. */
  private void fillUp() {
    fillUpTo(1000);
  }

  private void fillUpTo(int players) {
    crowdComes(players - READERS);
    crowd.forEach(table::deliverUp);
    for (int placed = 0; placed < crowd.size(); table.settle()) {
      table.tick();
      table.finishCheckpoint();
      for (; placed < crowd.size() && hasCopy(crowd.get(placed)); placed++) {
        move(placed, 20 + placed / 16.0);
      }
    }
  }

  private void asCrowd(int index, Runnable send) {
    Page page = crowd.get(index).page;
    page.socket = crowd.get(index);
    page.online = true;
    send.run();
    page.socket = null;
  }

  private void move(int index, double x) {
    asCrowd(index, () -> crowd.get(index).page.move(x));
  }

  private static double xOf(Page viewer, int member) {
    return viewer.mirror.of(member).number("x", -1);
  }

  @Test
  void aThousandComeWithNamesOfTheirOwnAndEachHearsOfAllWithinTenSeconds() {
    fillUp();
    assertThat(me.players.values()).hasSize(1000).noneMatch(player -> player.has("numbered"));
    assertThat(me.players.values().stream().map(each -> each.get("name"))).doesNotHaveDuplicates();
    assertThat(table.join().closed.code()).isEqualTo(CloseCode.FULL);

    IntStream.range(0, crowd.size()).forEach(i -> move(i, 21 + i / 16.0));
    int before = me.bytes;
    table.pass(9_100);

    for (int i = 0; i < crowd.size(); i++) {
      assertThat(xOf(me, READERS + 1 + i)).isEqualTo(21 + i / 16.0);
    }
    assertThat(me.bytes - before).as("bytes for 988 places").isLessThan(6_000);
  }

  @Test
  void aRushCostsOneCheckpointAndOneRoomMessageAFrameAndCopiesWaitTheirTurn() {
    crowdComes(100);
    table.pass(500);
    int[] before = {table.checkpoints, me.roomMessages};
    crowdComes(400);
    List<Table.Socket> rush = crowd.subList(100, 500);
    for (Table.Socket socket : rush) {
      table.deliverUp(socket);
      table.finishCheckpoint();
    }
    table.tick();
    table.finishCheckpoint();
    table.tick();

    assertThat(rush.stream().filter(WideWorldTest::hasCopy).count()).isBetween(40L, 120L);
    table.settle();
    assertThat(table.checkpoints - before[0]).isBetween(1, 3);
    assertThat(me.roomMessages - before[1]).isBetween(1, 3);
    assertThat(me.players).hasSize(READERS + 500);
  }

  private static boolean hasCopy(Table.Socket socket) {
    return socket.down.stream()
        .anyMatch(message -> message instanceof byte[] bytes && bytes[0] == MessageType.COPY);
  }

  @Test
  void whatChangesNearbyIsInTheNextFrameThoughViewersTakeTurnsToLook() {
    fillUp();
    // The crowd came in where I stand, which has used up my budget.
    table.pass(2_000);
    Random random = new Random(5);
    for (int frame = 0; frame < 30; frame++) {
      Page mover = readers.get(1 + random.nextInt(READERS - 1));
      double x = random.nextBoolean() ? random.nextInt(6) / 4.0 : 2 + random.nextInt(8);
      mover.move(x);
      mover.put("t" + frame, "{'kind': 'rock', 'x': 1, 'life': 0.3}");
      table.pass(50);

      assertThat(me.mirror.near.contains(mover.number)).isEqualTo(x < 2);
      assertThat(x >= 2 || xOf(me, mover.number) == x).isTrue();
      assertThat(me.mirror.things).containsKey("t" + frame);
    }
    other.put("drifts", "{'kind': 'rock', 'x': 2, 'vx': -1}");
    table.pass(750);
    assertThat(me.mirror.things).containsKey("drifts");
    me.move(50);
    table.pass(50);
    assertThat(me.mirror.near).doesNotContain(other.number).hasSizeGreaterThan(40);
  }

  @Test
  void aValueThatOnlyANearPageSawIsPutRightThere() {
    other.move(50);
    table.pass(2_000);
    other.move(1);
    table.pass(50);
    other.move(50);
    table.pass(50);

    assertThat(xOf(me, other.number)).isEqualTo(50);
  }

  @Test
  void inOneSpotEachHasOnlyTheNearestInView() {
    fillUp();
    IntStream.range(0, crowd.size()).forEach(i -> move(i, 1 + i / 2048.0));
    me.move(10);
    table.pass(300);
    me.move(1);
    table.pass(1_000);

    assertThat(me.mirror.near).hasSizeBetween(250, 400).allMatch(member -> member < READERS + 400);
  }

  @Test
  void slowReadersInACrowdGetTheirTurnsToLook() {
    fillUpTo(700);
    IntStream.range(0, crowd.size()).forEach(i -> move(i, 1 + i / 2048.0));
    for (Page slow : List.of(me, other)) {
      slow.say("{'t': 'rate', 'div': 2}");
      slow.move(1);
    }
    table.pass(500);
    me.move(10);
    other.move(10.5);
    table.pass(1_500);

    assertThat(me.mirror.near).containsExactly(other.number);
    assertThat(other.mirror.near).containsExactly(me.number);
  }

  @Test
  void allResumeAfterAFailoverWithMoreThingsThanASmallWorldHolds() {
    fillUp();
    for (int i = 0; i < 10_000; i++) {
      int owner = i % crowd.size();
      String id = "t" + i;
      String rock = "{'kind': 'rock', 'x': " + (i < 9_999 ? 20 + owner / 16.0 : 1) + "}";
      asCrowd(owner, () -> crowd.get(owner).page.put(id, rock));
    }
    table.pass(2_000);
    assertThat(table.keptCheckpoint[0]).as("the format").isGreaterThan((byte) 1);

    table.loseNodeAndResume();
    for (int i = 0; i < crowd.size(); i++) {
      Page page = crowd.get(i).page;
      page.dial();
      page.socket = null;
    }
    table.pass(3_100);

    assertThat(me.players.values()).hasSize(1000).noneMatch(each -> each.get("away").asBoolean());
    assertThat(me.mirror.things).containsOnlyKeys("t9999");
  }

  @Test
  void whenACrowdLeavesAtOnceItsLastFieldsArriveAndItsThingsPassOn() {
    crowdComes(300);
    table.pass(1_000);
    asCrowd(0, () -> crowd.get(0).page.put("rock", "{'kind': 'rock', 'x': 1}"));
    other.move(77);
    other.say("{'t': 'leave'}");
    IntStream.range(0, 300).forEach(i -> asCrowd(i, () -> crowd.get(i).page.say("{'t': 'leave'}")));
    table.pass(300);

    assertThat(me.players).hasSize(READERS - 1);
    assertThat(xOf(me, other.number)).isEqualTo(77);
    assertThat(me.mirror.near).hasSize(READERS - 2);
    assertThat(me.mirror.thingNews).last().isEqualTo(new Mirror.ThingNews("rock", me.number, -1));
  }

  @Test
  void aCheckpointsDeltaHasOnlyTheThingsAndRemovalsThatAreNew() {
    Random random = new Random(3);
    IncrementalWriter last = new IncrementalWriter(IncrementalWriter.Outline.NONE);
    table.room.writeSnapshot(last, table.now);
    byte[] stored = last.toBytes();
    int deltaBytes = 0;
    for (int step = 0; step < 100; step++) {
      for (int i = 0; i < 20; i++) {
        readers.get(i % READERS).put("t" + (20 * step + i), "{'kind': 'rock', 'x': 1}");
      }
      other.put("t1", "{'kind': 'rock', 'x': " + random.nextDouble() + "}");
      IntStream.range(0, 8).forEach(i -> me.remove("t" + random.nextInt(2_000)));
      table.pass(50);
      last = new IncrementalWriter(last.outline());
      table.room.writeSnapshot(last, table.now);
      deltaBytes = last.toDelta().length;
      stored = ByteDelta.apply(last.toDelta(), ByteBuffer.wrap(stored), 0);

      assertThat(stored).isEqualTo(table.room.snapshot(table.now));
    }
    assertThat(deltaBytes).isLessThan(stored.length / 8);
  }
}
