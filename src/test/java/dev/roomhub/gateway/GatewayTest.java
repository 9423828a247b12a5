package dev.roomhub.gateway;

import static dev.roomhub.gateway.TestPage.sharing;
import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.RoomHub;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.http.WebSocketFrame;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class GatewayTest {
  private static final String PORTAL = "https://portal.example";
  private static RoomHub hub;
  private Vertx vertx;

  @BeforeAll
  static void startHub(@TempDir Path data) {
    hub = RoomHub.start("--port=0", "--data=" + data, "--origins=" + PORTAL, "--rate-up-ms=300");
  }

  @AfterAll
  static void stopHub() {
    hub.close();
  }

  @BeforeEach
  void keep(Vertx vertx) {
    this.vertx = vertx;
  }

  private TestPage page() {
    return new TestPage(vertx, hub);
  }

  private TestPage pageFrom(String origin) {
    return new TestPage(vertx, hub, new WebSocketConnectOptions().addHeader("origin", origin));
  }

  private void assertClosed(Consumer<TestPage> offence, CloseCode code, String reason) {
    TestPage page = page();
    offence.accept(page);
    assertThat(page.closed().code()).isEqualTo(code.number());
    assertThat(page.closed().reason()).contains(reason);
  }

  private static Buffer part(int payloadBytes) {
    return Buffer.buffer(new byte[1 + payloadBytes]);
  }

  @Test
  void aLargeWriteArrivesInPartsAndLeavesInSmallerOnes() {
    TestPage host = page().join("parts", null);
    TestPage guest = page().join("parts", host.code());
    guest.welcome();
    String text = "0123456789abcdefg".repeat(6000);
    Buffer write = sharing(text);

    int at = 1;
    for (; write.length() - at > 16_384; at += 16_384) {
      host.socket.writeBinaryMessage(part(0).appendBuffer(write, at, 16_384));
      host.send(JsonObject.of("t", "rate", "div", 1));
    }
    host.socket.writeBinaryMessage(write.getBuffer(at - 1, write.length()).setByte(0, (byte) 1));

    soon().until(() -> guest.hasSeen(text));
    assertThat(guest.binaries).allMatch(message -> message.length() <= 4097);
    soon().until(() -> guest.binaries.stream().anyMatch(b -> b.getByte(0) == MessageType.FRAME));
    assertThat(host.next("rate").getInteger("div")).isEqualTo(1);
  }

  @Test
  void fragmentsMakeOneMessage() {
    TestPage page = page();
    page.socket.writeFrame(WebSocketFrame.textFrame("{\"t\":\"rooms\",\"id\":3,", false));
    page.socket.writeFrame(
        WebSocketFrame.continuationFrame(Buffer.buffer("\"spec\":{\"namespace\":\"é\"}}"), true));

    assertThat(page.next("rooms").getJsonArray("rooms")).isEmpty();
  }

  @Test
  void aMalformedMessageClosesOnlyItsOwnSocket() {
    TestPage host = page().join("malformed", null);
    String code = host.code();
    CloseCode malformed = CloseCode.MALFORMED;

    assertClosed(page -> page.socket.writeTextMessage("{"), malformed, "not JSON");
    assertClosed(page -> page.socket.writeBinaryMessage(sharing("")), malformed, "join");
    assertClosed(page -> page.socket.writeBinaryMessage(Buffer.buffer()), malformed, "empty");
    assertClosed(page -> page.join("twice", null).join("twice", null), malformed, "joins once");
    assertClosed(
        page -> {
          page.join("malformed", code).welcome();
          page.socket.writeBinaryMessage(Buffer.buffer(new byte[] {99, 1}));
        },
        malformed,
        "Malformed");

    host.socket.writeBinaryMessage(sharing("still playing"));
    soon().until(() -> host.hasSeen("still playing"));
  }

  @Test
  void eachLimitOfASocketIsNamed() {
    assertClosed(page -> page.socket.writeBinaryMessage(part(65_536)), CloseCode.LIMIT, "64 KB");
    assertClosed(
        page -> {
          page.socket.writeFrame(WebSocketFrame.binaryFrame(part(40_000), false));
          page.socket.writeFrame(WebSocketFrame.continuationFrame(part(40_000), false));
        },
        CloseCode.LIMIT,
        "64 KB");
    assertClosed(page -> repeat(page, part(65_535), 33), CloseCode.LIMIT, "2 MB");
    assertClosed(page -> repeat(page, part(0), 40_000), CloseCode.LIMIT, "messages a second");
  }

  private static void repeat(TestPage page, Buffer message, int times) {
    for (int i = 0; i < times; i++) {
      page.socket.writeBinaryMessage(message);
    }
  }

  @Test
  void aSocketJustUnderTheLimitsIsServed() {
    TestPage page = page();
    repeat(page, part(65_535), 32);
    repeat(page, part(0), 3900);

    assertThat(page.askForRooms("none").getJsonArray("rooms")).isEmpty();
  }

  @Test
  void onlyOwnAndNamedSitesMayConnect() {
    assertThat(pageFrom("http://127.0.0.1:" + hub.port()).join("origins", null).letIn()).isTrue();
    assertThat(pageFrom(PORTAL).join("origins", null).letIn()).isTrue();

    TestPage.Closed refused = pageFrom("https://other.example").closed();
    assertThat(refused.code()).isEqualTo(CloseCode.DENIED.number());
    assertThat(refused.reason()).contains("--origins");
  }

  @Test
  void compressionIsDeclined() {
    HttpClientAgent client = vertx.createHttpClient();
    HttpClientResponse response =
        client
            .request(HttpMethod.GET, hub.port(), "127.0.0.1", "/ws")
            .compose(
                request ->
                    request
                        .putHeader("connection", "upgrade")
                        .putHeader("upgrade", "websocket")
                        .putHeader("sec-websocket-version", "13")
                        .putHeader("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==")
                        .putHeader("sec-websocket-extensions", "permessage-deflate, deflate-frame")
                        .connect())
            .andThen(upgraded -> upgraded.result().netSocket().close())
            .await();
    client.close();

    assertThat(response.statusCode()).isEqualTo(101);
    assertThat(response.getHeader("sec-websocket-extensions")).isNull();
  }

  @Test
  void theListMarksTheAskersRoomAndLeavesOthersOut() {
    TestPage host = page().join("listed", null);
    String code = host.code();
    page().join("listed", null).welcome();
    page().join("listed", "HDDN").welcome();
    page().join("another game", null).welcome();

    JsonArray rows = host.rooms("listed", list -> list.size() >= 2);

    assertThat(rows).hasSize(2);
    assertThat(rows.getJsonObject(0).containsKey("you")).isFalse();
    assertThat(rows.getJsonObject(1).getString("code")).isEqualTo(code);
    assertThat(rows.getJsonObject(1).getBoolean("you")).isTrue();
  }

  @Test
  void askingForTheListTooOftenIsAnsweredWithAnError() {
    TestPage page = page();
    for (int id = 1; id <= 10; id++) {
      page.send(JsonObject.of("t", "rooms", "id", id, "spec", TestPage.spec("eager")));
    }

    assertThat(page.next("rooms", answer -> answer.getInteger("id") == 2).getJsonArray("rooms"))
        .isEmpty();
    assertThat(page.next("rooms", answer -> answer.containsKey("error")).getString("error"))
        .contains("a second");
    assertThat(page.isOpen()).isTrue();
  }

  @Test
  void aReaderThatFallsBehindIsSlowedAndThenCatchesUp() {
    TestPage host = page().join("slow", null);
    TestPage reader = page().join("slow", host.code());
    reader.welcome();
    Counters counters = hub.node().counters();
    long slowedBefore = counters.slowedReaders.sum();

    reader.socket.pause();
    AtomicInteger round = new AtomicInteger();
    soon()
        .pollInterval(Duration.ofMillis(50))
        .until(
            () -> {
              host.socket.writeBinaryMessage(sharing(round.incrementAndGet() + "x".repeat(9000)));
              return counters.slowedReaders.sum() >= slowedBefore + 2;
            });
    host.socket.writeBinaryMessage(sharing("the last word"));
    reader.socket.resume();

    soon().until(() -> reader.hasSeen("the last word"));
    reader.next("rate", rate -> rate.getInteger("div") > 1);
    reader.next("rate", rate -> rate.getInteger("div") == 1);
  }

  /** In one test, because each takes ten seconds. */
  @Test
  void aimlessAndDeadSocketsAreClosedWhileAHiddenTabLives() {
    Counters counters = hub.node().counters();
    soon().until(() -> counters.sockets.sum() == 0);
    TestPage hidden = page().join("quiet", null);
    TestPage dead = page().join("quiet", hidden.code());
    dead.welcome();
    dead.socket.pause();
    TestPage asking = page();
    TestPage aimless = page();
    // Enough to fill the dead page's buffers, so that not even a ping or a close gets through.
    for (int i = 0; i < 8; i++) {
      String text = i + "x".repeat(60_000);
      hidden.socket.writeBinaryMessage(sharing(text));
      soon().until(() -> hidden.hasSeen(text));
    }

    JsonObject ask =
        JsonObject.of("t", "profile", "spec", TestPage.spec("quiet"), "person", "p".repeat(16));
    soon()
        .pollInterval(Duration.ofMillis(500))
        .until(() -> asking.send(ask).next("answer").getBoolean("ok") && !aimless.isOpen());
    assertThat(asking.send(ask).next("answer").getBoolean("ok")).isTrue();
    asking.socket.close();
    assertThat(aimless.closed().code()).isEqualTo(CloseCode.SILENT.number());
    assertThat(aimless.closed().reason()).contains("neither joined");
    soon().until(() -> counters.sockets.sum() == 1);
    for (int i = 0; i < 5; i++) {
      hidden.next("hi");
    }
    assertThat(hidden.roomClock()).isPositive();
  }
}
