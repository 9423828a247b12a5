package dev.roomhub.load;

import static io.gatling.javaapi.core.CoreDsl.asLongAs;
import static io.gatling.javaapi.core.CoreDsl.doIf;
import static io.gatling.javaapi.core.CoreDsl.doIfOrElse;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.ws;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Session;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Standard rooms full of {@link Page}s. */
final class Players {
  /** What the players do besides moving. */
  enum Habit {
    NONE,
    ACTING,
    RECONNECTING
  }

  private static final String CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
  private static final long STORM_EVERY_MS = Math.min(10_000, Settings.SECONDS * 500L);

  private Players() {}

  static PopulationBuilder inRooms(String name, Habit habit) {
    Report report = new Report(name);
    AtomicInteger users = new AtomicInteger();
    long firstRoom = new Random().nextLong();
    ChainBuilder dial =
        exec(ws("connect").connect(session -> page(session).dial())).exitHereIfFailed();
    return scenario(name)
        .exec(report.attach())
        .exec(
            session -> {
              int user = users.getAndIncrement();
              String code = code(firstRoom + user / StandardRoom.SEATS);
              return session.set("page", new Page(report, user, code, habit == Habit.ACTING));
            })
        .exec(dial)
        .asLongAs(session -> !page(session).isDone())
        .on(
            hear(),
            tell(Page::step),
            sendAll(),
            doIf(session -> habit == Habit.RECONNECTING && page(session).crossed(STORM_EVERY_MS))
                .then(exec(ws("drop").close()), dial, sendAll()),
            pause(session -> Duration.ofMillis(page(session).millisToNextStep())))
        .exec(ws("leave").sendText("{\"t\":\"leave\"}"))
        .injectOpen(rampUsers(Settings.ROOMS * StandardRoom.SEATS).during(Settings.RAMP_SECONDS));
  }

  /** Gatling forgets what it has buffered whenever it sends, so each send comes after a read. */
  private static ChainBuilder sendAll() {
    return asLongAs(session -> !page(session).outbox.isEmpty())
        .on(
            hear(),
            doIfOrElse(session -> page(session).outbox.peek() instanceof String)
                .then(ws("send text").sendText(session -> (String) page(session).outbox.remove()))
                .orElse(
                    ws("send bytes").sendBytes(session -> (byte[]) page(session).outbox.remove()))
                .exitHereIfFailed());
  }

  private static ChainBuilder hear() {
    return exec(
        ws.processUnmatchedMessages(
            (messages, session) -> {
              page(session).hear(messages);
              return session;
            }));
  }

  private static ChainBuilder tell(Consumer<Page> what) {
    return exec(
        session -> {
          what.accept(page(session));
          return session;
        });
  }

  private static Page page(Session session) {
    return session.get("page");
  }

  /** An unknown code makes a private room, so eight users need only agree on one. */
  private static String code(long room) {
    StringBuilder code = new StringBuilder();
    for (int shift = 0; shift < 40; shift += 5) {
      code.append(CODE_LETTERS.charAt((int) (room >> shift) & 31));
    }
    return code.toString();
  }
}
