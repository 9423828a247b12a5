package dev.roomhub.cluster.relay;

import static dev.roomhub.cluster.relay.PeerStream.Arrival.GAP;
import static dev.roomhub.cluster.relay.PeerStream.Arrival.IN_ORDER;
import static dev.roomhub.cluster.relay.PeerStream.Arrival.RESTARTED;
import static dev.roomhub.cluster.relay.PeerStream.Arrival.STALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PeerStreamTest {
  private static final int MAX_UNSENT = 10_000;

  private final List<Buffer> sent = new ArrayList<>();
  private final Promise<Void> peerReads = Promise.promise();
  private long sessions;
  private final PeerStream sender = stream();
  private final PeerStream receiver = stream();

  private PeerStream stream() {
    return new PeerStream(
        "node",
        bytes -> {
          sent.add(bytes);
          return peerReads.future();
        },
        () -> ++sessions,
        () -> Load.UNKNOWN,
        MAX_UNSENT);
  }

  private boolean send(int bytes) {
    sender.batch().add(new ToRoom.Binary(1, new byte[bytes]));
    return sender.flush();
  }

  private PeerStream.Arrival arrive(int index) {
    return receiver.arrive(new Batch.Reader(sent.get(index)).header());
  }

  @Test
  void tellsLossFromARestartAndIgnoresStragglers() {
    for (int i = 0; i < 4; i++) {
      send(1);
    }
    sender.restart();
    send(1);

    assertThat(List.of(arrive(0), arrive(2), arrive(1), arrive(4), arrive(3)))
        .containsExactly(IN_ORDER, GAP, STALE, RESTARTED, STALE);
  }

  @Test
  void aPeerThatDoesNotReadGetsNoMoreAndLaterSeesTheGap() {
    for (int i = 0; i < 1000; i++) {
      assertThat(send(4000)).isEqualTo(i < 3);
    }
    assertThat(sent).hasSize(3);

    peerReads.complete();

    assertThat(send(1)).isTrue();
    assertThat(List.of(arrive(0), arrive(1), arrive(2), arrive(3)))
        .containsExactly(IN_ORDER, IN_ORDER, IN_ORDER, GAP);
  }

  @Test
  void aFrameCrossesOnceForAllOfThePeersReaders() {
    long[] readers = {Links.viaPeer(5, 64), 128, Links.viaPeer(6, 192), Links.viaPeer(5, 256)};
    sender.batch().add(new ToPage.Binary(readers, new byte[1000]), 5);
    sender.batch().add(new ToRoom.Pace(64, 4, true));
    sender.flush();
    List<ToRoom> toRooms = new ArrayList<>();
    List<ToPage> toPages = new ArrayList<>();

    new Batch.Reader(sent.get(0)).read(9, toRooms::add, toPages::add);

    assertThat(sent.get(0).length()).isLessThan(1100);
    assertThat(toPages).hasSize(1);
    assertThat(toPages.get(0).links()).containsExactly(64, 256);
    assertThat(toRooms).containsExactly(new ToRoom.Pace(Links.viaPeer(9, 64), 4, true));
  }

  @Test
  void anotherFormatIsRefused() {
    send(1);

    assertThatThrownBy(() -> new Batch.Reader(sent.get(0).setByte(0, (byte) 2)))
        .hasMessageContaining("format 2");
  }
}
