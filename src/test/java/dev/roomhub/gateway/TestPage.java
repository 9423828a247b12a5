package dev.roomhub.gateway;

import static org.awaitility.Awaitility.await;

import dev.roomhub.RoomHub;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.codec.WireReader;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ClientWebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;

/** A page that speaks the protocol by hand, over a real socket. */
public final class TestPage {
  public record Closed(int code, String reason) {}

  public final ClientWebSocket socket;
  public final List<Buffer> binaries = new CopyOnWriteArrayList<>();

  /** Held, because Vert.x closes a client that nobody refers to. */
  @SuppressWarnings("FieldCanBeLocal")
  private final WebSocketClient client;

  private final Queue<JsonObject> texts = new ConcurrentLinkedQueue<>();
  private JsonObject lastJoin;
  private JsonObject welcome;
  private volatile Closed closed;

  public TestPage(Vertx vertx, RoomHub hub) {
    this(vertx, hub, new WebSocketConnectOptions());
  }

  public TestPage(Vertx vertx, RoomHub hub, WebSocketConnectOptions options) {
    client =
        vertx.createWebSocketClient(
            new WebSocketClientOptions().setReceiveBufferSize(8 * 1024).setMaxFrameSize(1 << 20));
    socket = client.webSocket();
    socket.textMessageHandler(text -> texts.add(new JsonObject(text)));
    socket.binaryMessageHandler(binaries::add);
    socket.exceptionHandler(broken -> {});
    socket.closeHandler(v -> closed = new Closed(socket.closeStatusCode(), socket.closeReason()));
    options.setAllowOriginHeader(options.getHeaders() != null);
    socket.connect(options.setHost("127.0.0.1").setPort(hub.port()).setURI("/ws")).await();
  }

  public static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60));
  }

  public static JsonObject spec(String game) {
    return JsonObject.of("namespace", game);
  }

  public TestPage send(JsonObject message) {
    socket.writeTextMessage(message.encode());
    return this;
  }

  /** A null code makes a public room. */
  public TestPage join(String game, String code) {
    String secret = UUID.randomUUID().toString();
    lastJoin =
        JsonObject.of("t", "join", "protocol", 1, "spec", spec(game), "dial", 1)
            .put("person", secret)
            .put("page", secret);
    return send(code == null ? lastJoin : lastJoin.put("code", code));
  }

  /** Takes the seat that {@code earlier} had, as the same page on a new socket. */
  public TestPage resume(TestPage earlier, String code) {
    lastJoin =
        earlier
            .lastJoin
            .copy()
            .put("code", code)
            .put("resume", true)
            .put("dial", earlier.lastJoin.getInteger("dial") + 1)
            .put("token", earlier.welcome().getString("token"))
            .put("owner", earlier.welcome().getLong("owner"));
    return send(lastJoin);
  }

  public JsonObject welcome() {
    if (welcome == null) {
      welcome = next("welcome");
    }
    return welcome;
  }

  /** The code of the room, once it has let this page in. */
  public String code() {
    return next("room", room -> room.containsKey("code")).getString("code");
  }

  public boolean letIn() {
    soon().until(() -> closed != null || find("welcome", any -> true).isPresent());
    return closed == null;
  }

  /** Waits for a message of that type, and takes it. */
  public JsonObject next(String type) {
    return next(type, any -> true);
  }

  public JsonObject next(String type, Predicate<JsonObject> wanted) {
    Callable<Optional<JsonObject>> look = () -> find(type, wanted);
    JsonObject message = soon().until(look, Optional::isPresent).orElseThrow();
    texts.remove(message);
    return message;
  }

  private Optional<JsonObject> find(String type, Predicate<JsonObject> wanted) {
    return texts.stream().filter(text -> type.equals(text.getString("t"))).filter(wanted).findAny();
  }

  public JsonObject askForRooms(String game) {
    return send(JsonObject.of("t", "rooms", "id", 7, "spec", spec(game))).next("rooms");
  }

  /** Asks as often as a socket may, until the list is as wanted. */
  public JsonArray rooms(String game, Predicate<JsonArray> wanted) {
    return soon()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> askForRooms(game).getJsonArray("rooms"),
            rows -> rows != null && wanted.test(rows));
  }

  /** Asks for the room's clock, in milliseconds. */
  public double roomClock() {
    binaries.removeIf(message -> message.getByte(0) == MessageType.PONG);
    socket.writeBinaryMessage(Buffer.buffer(new byte[] {MessageType.PING, 1, 0}));
    Callable<Optional<Buffer>> look =
        () -> binaries.stream().filter(message -> message.getByte(0) == MessageType.PONG).findAny();
    Buffer pong = soon().until(look, Optional::isPresent).orElseThrow();
    return WireReader.ofMessage(pong.getBytes(2, pong.length())).readTime();
  }

  public boolean isOpen() {
    return closed == null;
  }

  public Closed closed() {
    soon().until(() -> closed != null);
    return closed;
  }

  /** The first host's write in the lobby that makes shared state {@code {a: text}}. */
  public static Buffer sharing(String ascii) {
    Buffer write =
        Buffer.buffer(new byte[] {MessageType.WRITE, 0, 1, (byte) 0x80, 0, 1, 1, 8, 1, 1, 'a', 6});
    int length = ascii.length();
    for (; length >= 0x80; length >>= 7) {
      write.appendByte((byte) (length | 0x80));
    }
    return write.appendByte((byte) length).appendString(ascii);
  }

  public boolean hasSeen(String ascii) {
    StringBuilder payloads = new StringBuilder();
    binaries.forEach(part -> payloads.append(part.getString(1, part.length(), "ISO-8859-1")));
    return payloads.indexOf(ascii) >= 0;
  }
}
