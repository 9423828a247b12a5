package dev.roomhub.load;

import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.ws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import io.gatling.http.action.ws.WsInboundMessage;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Session;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** People who ask for a quick match, and stay in it until all of them play. */
final class QuickMatch {
  /** New for each run, so that no room of an earlier one has a place. */
  private static final String GAME = "load-quick-" + UUID.randomUUID();

  private static final Duration LOOK_EVERY = Duration.ofMillis(500);
  private static final long LONGEST_WAIT_SECONDS = Settings.RAMP_SECONDS + 60L;

  private QuickMatch() {}

  static PopulationBuilder askers() {
    Report report = new Report("quick-match");
    Crowd crowd = new Crowd(report);
    return scenario("quick-match")
        .exec(report.attach())
        .exec(session -> session.set("asker", new Asker(report, crowd)))
        .exec(ws("connect").connect(session -> Settings.hub(session.userId())))
        .exitHereIfFailed()
        .exec(ws("send text").sendText(session -> asker(session).join()))
        .asLongAsDuring(session -> !crowd.isJudged(), LONGEST_WAIT_SECONDS)
        .on(
            pause(LOOK_EVERY),
            exec(
                ws.processUnmatchedMessages(
                    (messages, session) -> {
                      asker(session).hear(messages);
                      return session;
                    })))
        .exec(ws("leave").sendText(Json.message("leave").toString()))
        .injectOpen(rampUsers(Settings.ASKERS).during(Settings.RAMP_SECONDS));
  }

  private static Asker asker(Session session) {
    return session.get("asker");
  }

  private static final class Asker {
    private final Report report;
    private final Crowd crowd;
    private final long askedAt;
    private String code = "";
    private boolean plays;

    Asker(Report report, Crowd crowd) {
      this.report = report;
      this.crowd = crowd;
      askedAt = crowd.asks();
    }

    String join() {
      ObjectNode join = StandardRoom.join(GAME);
      join.putObject("quick");
      return join.toString();
    }

    void hear(List<WsInboundMessage> messages) {
      for (WsInboundMessage message : messages) {
        if (!plays && message instanceof WsInboundMessage.Text text) {
          hear(Json.parse(text.message()), text.timestamp());
        }
      }
    }

    private void hear(JsonNode message, long at) {
      if (code.isEmpty() && message.has("code")) {
        code = message.path("code").asText();
        report.passed("ask to seat", askedAt, at);
      }
      if (message.path("phase").asText().equals("playing")) {
        plays = true;
        report.passed("ask to play", askedAt, at);
        crowd.plays(code, at);
      }
    }
  }
}
