package dev.roomhub.cluster;

import static dev.roomhub.gateway.TestPage.sharing;
import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.RoomHub;
import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.owner.RoomVerticle;
import dev.roomhub.gateway.TestPage;
import dev.roomhub.protocol.CloseCode;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes that start at the same moment, and of which one is then full or has a failing room. */
@ExtendWith(VertxExtension.class)
class TroubledNodeTest {
  @TempDir static Path data;
  private static RoomHub one;
  private static RoomHub two;

  private final List<MemoryBudget.Account> ballast = new ArrayList<>();

  @BeforeAll
  static void nodesThatStartTogetherAreOneClusterOnceBothAreReady() {
    // Below the ports that the system hands out, which a starting node takes some of.
    List<Integer> ports =
        ThreadLocalRandom.current()
            .ints(20_000, 30_000)
            .distinct()
            .filter(TroubledNodeTest::isFree)
            .limit(2)
            .boxed()
            .toList();
    var starting = CompletableFuture.supplyAsync(() -> startNode(ports.get(0), ports));
    two = startNode(ports.get(1), ports);
    one = starting.join();

    soon().until(() -> one.node().ready() && two.node().ready());

    assertThat(two.node().nodes()).hasSize(2);
    assertThat(one.node().nodes()).hasSize(2);
    // A join in the first batch between them may be closed as moved, and these pages never redial.
    awaitNodesWithSpace(2);
  }

  private static boolean isFree(int port) {
    try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  private static RoomHub startNode(int port, List<Integer> all) {
    return RoomHub.start(
        "--port=0",
        "--cluster",
        "--members=127.0.0.1:%d,127.0.0.1:%d".formatted(all.get(0), all.get(1)),
        "--cluster-port=" + port,
        "--db=jdbc:sqlite:" + data.resolve("saves.db"));
  }

  @AfterAll
  static void stopNodes() {
    two.close();
    one.close();
  }

  @AfterEach
  void freeMemory() {
    ballast.forEach(account -> account.set(0));
    awaitNodesWithSpace(2);
  }

  private void fill(RoomHub hub) {
    MemoryBudget memory = hub.node().memory();
    MemoryBudget.Account account = memory.open();
    ballast.add(account);
    while (memory.takesNewcomers()) {
      account.set(account.held() + Runtime.getRuntime().maxMemory() / 100);
    }
    account.set(account.held() + Runtime.getRuntime().maxMemory() / 100);
    awaitNodesWithSpace(2 - ballast.size());
  }

  private static void awaitNodesWithSpace(int count) {
    for (RoomHub hub : List.of(one, two)) {
      soon()
          .until(
              () -> hub.node().nodes().stream().filter(Node.Status::takesRooms).count() == count);
    }
  }

  private static List<RoomHub> owners(String code) {
    return Stream.of(one, two)
        .filter(hub -> hub.node().rooms().stream().anyMatch(room -> room.code().equals(code)))
        .toList();
  }

  /** No page can make a room throw, so this hands it a join that is null. */
  private static void breakRoom(String code, TestPage member) {
    owners(code)
        .get(0)
        .node()
        .vertx()
        .eventBus()
        .send(
            "room." + code + "." + member.welcome().getLong("owner"),
            new ToRoom.Enter(0, null, ""),
            new DeliveryOptions().setLocalOnly(true).setCodecName("by-reference"));
    assertThat(member.closed().code()).isEqualTo(CloseCode.MOVED.number());
  }

  @Test
  void aFullNodePassesNewRoomsOnUntilEveryNodeIsFull(Vertx vertx) {
    fill(one);

    JsonObject open = new TestPage(vertx, one).join("passed", null).next("room");
    JsonObject typed = new TestPage(vertx, one).join("passed", "TYPD").next("room");

    soon().until(() -> !owners(open.getString("code")).isEmpty() && !owners("TYPD").isEmpty());
    assertThat(owners(open.getString("code"))).containsExactly(two);
    assertThat(open.getBoolean("private")).isFalse();
    assertThat(owners("TYPD")).containsExactly(two);
    assertThat(typed.getBoolean("private")).isTrue();

    fill(two);

    assertThat(new TestPage(vertx, one).join("passed", null).closed().code())
        .isEqualTo(CloseCode.BUSY.number());
  }

  @Test
  void aRoomThatThrowsIsRestoredOnceEvenIfItsNodeIsFull(Vertx vertx) {
    TestPage here = new TestPage(vertx, one).join("faulty", "HERE");
    TestPage there = new TestPage(vertx, one).join("faulty", "THERE");
    for (TestPage host : List.of(here, there)) {
      host.welcome();
      host.socket.writeBinaryMessage(sharing("before the fault"));
    }
    for (TestPage host : List.of(here, there)) {
      soon()
          .pollInterval(Duration.ofMillis(200))
          .until(() -> host.roomClock() > RoomVerticle.PROBATION_MS + 500);
    }

    breakRoom("HERE", here);
    TestPage backHere = new TestPage(vertx, two).resume(here, "HERE");
    soon().until(() -> backHere.hasSeen("before the fault"));
    assertThat(owners("HERE")).containsExactly(one);

    breakRoom("HERE", backHere);
    soon().until(() -> owners("HERE").isEmpty());
    assertThat(new TestPage(vertx, one).resume(backHere, "HERE").closed().code())
        .isEqualTo(CloseCode.GONE.number());

    fill(one);
    breakRoom("THERE", there);
    TestPage backThere = new TestPage(vertx, one).resume(there, "THERE");
    assertThat(backThere.letIn()).isTrue();
    soon().until(() -> backThere.hasSeen("before the fault"));
    assertThat(owners("THERE")).containsExactly(two);
  }
}
