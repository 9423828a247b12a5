package dev.roomhub.cluster;

import static dev.roomhub.gateway.TestPage.sharing;
import static dev.roomhub.gateway.TestPage.soon;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.map.IMap;
import dev.roomhub.RoomHub;
import dev.roomhub.StartupException;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.gateway.TestPage;
import dev.roomhub.protocol.CloseCode;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class TwoNodesTest {
  @TempDir static Path data;
  private static RoomHub one;
  private static RoomHub two;

  private static RoomHub startNode(String... more) {
    Stream<String> common =
        Stream.of("--port=0", "--cluster", "--db=jdbc:sqlite:" + data.resolve("saves.db"));
    return RoomHub.start(Stream.concat(common, Stream.of(more)).toArray(String[]::new));
  }

  private static RoomHub startJoining() {
    return startNode("--cluster-port=0", "--members=" + one.node().nodes().get(0).address());
  }

  @BeforeAll
  static void startNodes() {
    one = startNode("--cluster-port=0");
    two = startJoining();
    for (RoomHub hub : List.of(one, two)) {
      soon().until(() -> hub.node().nodes().stream().filter(Node.Status::takesRooms).count() == 2);
    }
  }

  @AfterAll
  static void stopNodes() {
    two.close();
    one.close();
  }

  private static long owners(String code) {
    return Stream.of(one, two).filter(hub -> runs(hub, code)).count();
  }

  private static boolean runs(RoomHub hub, String code) {
    return hub.node().rooms().stream().anyMatch(room -> room.code().equals(code));
  }

  private static IMap<String, byte[]> directory() {
    return Hazelcast.getAllHazelcastInstances().iterator().next().getMap("roomhub.rooms");
  }

  @Test
  void aRoomRunsOnItsCreatorsNodeAndIsReachedFromTheOther(Vertx vertx) {
    TestPage host = new TestPage(vertx, one).join("across", null);
    String code = host.code();
    TestPage guest = new TestPage(vertx, two).join("across", code);
    guest.welcome();

    host.socket.writeBinaryMessage(sharing("hello over there"));

    soon().until(() -> guest.hasSeen("hello over there"));
    assertThat(List.of(runs(one, code), runs(two, code))).containsExactly(true, false);
    JsonArray rows =
        guest.rooms(
            "across", list -> !list.isEmpty() && list.getJsonObject(0).getInteger("players") == 2);
    assertThat(rows.getJsonObject(0).getBoolean("you")).isTrue();

    guest.socket.close();
    host.next("room", change -> change.encode().contains("\"away\":true"));
  }

  @Test
  void ofAHundredWhoOpenOneNewCodeOnBothNodesEightShareOneRoom(Vertx vertx) {
    List<TestPage> pages =
        IntStream.range(0, 100).mapToObj(i -> new TestPage(vertx, i % 2 == 0 ? one : two)).toList();

    pages.forEach(page -> page.join("rush", "RUSH"));

    List<TestPage> seated = new ArrayList<>();
    for (TestPage page : pages) {
      if (page.letIn()) {
        seated.add(page);
      } else {
        assertThat(page.closed().code()).isEqualTo(CloseCode.FULL.number());
      }
    }
    assertThat(seated.stream().map(page -> page.welcome().getInteger("you")))
        .containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8);
    assertThat(seated).filteredOn(page -> page.welcome().getBoolean("made")).hasSize(1);
    assertThat(owners("RUSH")).isEqualTo(1);
  }

  @Test
  void anEndedRoomIsMarkedSoInTheDirectoryAndLeavesTheList(Vertx vertx) {
    TestPage host = new TestPage(vertx, one).join("brief", null);
    String code = host.code();
    TestPage browser = new TestPage(vertx, two);
    browser.rooms("brief", rows -> rows.size() == 1);

    host.send(JsonObject.of("t", "leave"));

    browser.rooms("brief", JsonArray::isEmpty);
    soon().until(() -> RoomEntry.decode(directory().get(code)).ended() && owners(code) == 0);
    assertThat(new TestPage(vertx, two).resume(host, code).closed().code())
        .isEqualTo(CloseCode.GONE.number());
  }

  @Test
  void whatHostsWriteByThemselvesReachesTheDirectoryAgainAndAgain(Vertx vertx) {
    Map<String, TestPage> hosts = new HashMap<>();
    for (int i = 0; i < 30; i++) {
      TestPage host = new TestPage(vertx, one).join("routine", null);
      hosts.put(host.code(), host);
    }

    for (String round : List.of("first of ", "second of ")) {
      hosts.forEach((code, host) -> host.socket.writeBinaryMessage(sharing(round + code)));

      for (String code : hosts.keySet()) {
        soon().until(() -> new String(directory().get(code), ISO_8859_1).contains(round + code));
      }
    }
    hosts.values().forEach(host -> host.send(JsonObject.of("t", "leave")));
  }

  @Test
  void theDirectoryMendsLostAndGhostEntries(Vertx vertx) {
    String code = new TestPage(vertx, one).join("mended", null).code();
    String owner = RoomEntry.decode(directory().get(code)).node();
    directory().set("GHST", new RoomEntry(owner, 1, 1, 0, 0, RoomEntry.NO_SNAPSHOT).encode());
    directory().set("JUNK", new RoomEntry("dead", 1, 1, 0, 0, new byte[] {99}).encode());
    directory().delete(code);

    soon().until(() -> directory().containsKey(code));
    soon().until(() -> RoomEntry.decode(directory().get("GHST")).ended());
    soon().until(() -> RoomEntry.decode(directory().get("JUNK")).ended());

    assertThat(new TestPage(vertx, two).join("mended", code).welcome().getInteger("you"))
        .isEqualTo(2);
  }

  @Test
  void aRoomFromANewerReleaseIsKeptForANodeThatCanReadIt(Vertx vertx) {
    byte[] newer = {99};
    double justNow = (double) System.currentTimeMillis();
    directory().set("NEWR", new RoomEntry(RoomEntry.NOBODY, 1, 1, 0, justNow, newer).encode());

    TestPage page = new TestPage(vertx, one).join("upgrade", "NEWR");

    assertThat(page.closed().code()).isEqualTo(CloseCode.BUSY.number());
    soon().until(() -> RoomEntry.decode(directory().get("NEWR")).ownerless());
    assertThat(RoomEntry.decode(directory().get("NEWR")).snapshot()).isEqualTo(newer);
  }

  @Test
  void aDrainingNodeIsNotReadyAndHandsItsRoomOver(Vertx vertx) throws IOException {
    try (RoomHub leaving = startJoining()) {
      TestPage host = new TestPage(vertx, leaving).join("drain", null);
      String code = host.code();
      host.socket.writeBinaryMessage(sharing("since the last checkpoint"));
      soon().until(() -> host.hasSeen("since the last checkpoint"));
      long handOvers = two.node().counters().handOvers.sum();

      assertThat(probe(leaving.url())).isEqualTo(204);

      leaving.node().drain();

      assertThat(probe(leaving.url())).isEqualTo(503);
      var readyz =
          (HttpURLConnection) URI.create(leaving.url() + "readyz").toURL().openConnection();
      assertThat(readyz.getResponseCode()).isEqualTo(503);
      assertThat(host.closed().code()).isEqualTo(CloseCode.MOVED.number());
      TestPage back = new TestPage(vertx, two).resume(host, code);
      assertThat(back.welcome().getLong("owner")).isGreaterThan(host.welcome().getLong("owner"));
      soon().until(() -> back.hasSeen("since the last checkpoint"));
      assertThat(two.node().counters().handOvers.sum()).isGreaterThan(handOvers);
    }
    soon().until(() -> one.node().nodes().size() == 2 && two.node().nodes().size() == 2);
  }

  @Test
  void aTakenPortIsNamedAndLeavesNothingRunning() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (String option : List.of("--cluster-port", "--bus-port")) {
        assertThatThrownBy(() -> startNode("--cluster-port=0", option + "=" + taken.getLocalPort()))
            .isInstanceOf(StartupException.class)
            .hasMessageContaining(option);
      }
    }
    assertThat(Hazelcast.getAllHazelcastInstances()).hasSize(2);
  }

  private static int probe(String hub) throws IOException {
    var request = (HttpURLConnection) URI.create(hub + "ws").toURL().openConnection();
    request.setRequestMethod("HEAD");
    assertThat(request.getHeaderField("Access-Control-Allow-Origin")).isEqualTo("*");
    return request.getResponseCode();
  }
}
