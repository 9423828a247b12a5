package dev.roomhub.load;

import static io.gatling.javaapi.core.CoreDsl.bodyBytes;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.jsonPath;
import static io.gatling.javaapi.core.CoreDsl.nothingFor;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.ws;

import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.PageWriter;
import dev.roomhub.protocol.codec.Json;
import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Session;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** People who wait in open rooms, and people who look at the list of them. */
final class Lobby {
  private static final String GAME = "load-lobby";
  private static final int EVERY_SECONDS = Math.min(5, Settings.SECONDS);
  private static final int PATIENCE_SECONDS = 30;
  private static final long LONGEST_WAIT_SECONDS =
      2L * Settings.RAMP_SECONDS + Settings.SECONDS + 2 * PATIENCE_SECONDS;
  private static final AtomicInteger listersDone = new AtomicInteger();

  private Lobby() {}

  /** They stay until the listers, who come after them, have gone. */
  static PopulationBuilder waiters() {
    return scenario("open rooms")
        .exec(
            connect(),
            ask("open a room", session -> StandardRoom.join(GAME).toString(), "welcome", "$.token"))
        .asLongAsDuring(session -> listersDone.get() < Settings.LISTERS, LONGEST_WAIT_SECONDS)
        .on(
            exec(ws("send ping")
                    .sendBytes(PageWriter.ping())
                    .await(PATIENCE_SECONDS)
                    .on(
                        ws.checkBinaryMessage("ping")
                            .matching(
                                bodyBytes().transform(bytes -> bytes[0]).is(MessageType.PONG))))
                .exitHereIfFailed()
                .pause(EVERY_SECONDS))
        .exec(ws("leave").sendText(Json.message("leave").toString()))
        .injectOpen(rampUsers(Settings.OPEN_ROOMS).during(Settings.RAMP_SECONDS));
  }

  static PopulationBuilder listers() {
    String list =
        Json.message("rooms").put("id", 1).set("spec", StandardRoom.spec(GAME)).toString();
    return scenario("listers")
        .exec(connect())
        // An empty list is no fault while the first rooms are still opening.
        .asLongAsDuring(session -> !session.contains("room"), PATIENCE_SECONDS)
        .on(
            exec(ws("send text")
                    .sendText(list)
                    .await(PATIENCE_SECONDS)
                    .on(
                        ws.checkTextMessage("first list")
                            .matching(jsonPath("$.t").is("rooms"))
                            .check(jsonPath("$.rooms[0].code").optional().saveAs("room"))))
                .exitHereIfFailed()
                .pause(1))
        .during(Settings.SECONDS)
        .on(ask("list rooms", session -> list, "rooms", "$.rooms[0].code").pause(EVERY_SECONDS))
        .exec(ws("close").close())
        .exec(
            session -> {
              listersDone.incrementAndGet();
              return session;
            })
        .injectOpen(
            nothingFor(Settings.RAMP_SECONDS),
            rampUsers(Settings.LISTERS).during(Settings.RAMP_SECONDS));
  }

  private static ChainBuilder connect() {
    return exec(ws("connect").connect(session -> Settings.hub(session.userId())))
        .exitHereIfFailed();
  }

  private static ChainBuilder ask(
      String name, Function<Session, String> question, String type, String expected) {
    return exec(ws("send text")
            .sendText(question)
            .await(PATIENCE_SECONDS)
            .on(
                ws.checkTextMessage(name)
                    .matching(jsonPath("$.t").is(type))
                    .check(jsonPath(expected).exists())))
        .exitHereIfFailed();
  }
}
