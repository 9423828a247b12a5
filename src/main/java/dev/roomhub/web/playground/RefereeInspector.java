package dev.roomhub.web.playground;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.referee.RefereeLog;
import dev.roomhub.referee.RefereedGame;
import dev.roomhub.referee.Referees;
import dev.roomhub.referee.Report;
import dev.roomhub.referee.Script;
import dev.roomhub.web.Site;
import dev.roomhub.web.files.FileSource;
import dev.roomhub.web.http.LocalRequests;
import dev.roomhub.web.http.Replies;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the playground about the referee of the game under {@code dev}. The answer holds secrets
 * and lines of files that are never served, so only this machine gets it.
 */
public final class RefereeInspector {
  /** A bundle may be all one line. */
  private static final int MAX_SOURCE_CHARACTERS = 400;

  private final FileSource folder;
  private final Referees referees;

  public RefereeInspector(Playground playground, Referees referees) {
    folder = playground.game();
    this.referees = referees;
  }

  public void addTo(Router router) {
    Replies.get(router.route("/playground/referee"), this::answer);
  }

  private void answer(RoutingContext context) {
    String room = context.request().getParam("room", "");
    String after = context.request().getParam("after", "0");
    if (!LocalRequests.comesFromThisMachine(context.request())) {
      Replies.text(context, 403, "Only the hub's own machine may inspect the referee.");
    } else if (!after.matches("\\d{1,18}")) {
      context.fail(400);
    } else {
      Replies.answer(
          context,
          () -> {
            RefereedGame game = referees.inFolder(Site.DEV_GAME);
            String json = game == null ? "null" : describe(game, room, Long.parseLong(after));
            return done ->
                done.response()
                    .putHeader("Content-Type", "application/json")
                    .putHeader("Cache-Control", "no-store")
                    .end(json);
          });
    }
  }

  /** Blocks. */
  private String describe(RefereedGame game, String room, long seen) throws IOException {
    ObjectNode answer = Json.MAPPER.createObjectNode();
    answer.putRawValue("state", new RawValue(game.inspect(room).join()));
    List<RefereeLog.Entry> entries = game.log().of(room);
    Script script = game.script();
    Report problem = game.problem();
    answer.put("serial", entries.isEmpty() ? 0 : entries.get(entries.size() - 1).serial());
    answer.put("playable", script != null);
    if (problem != null) {
      answer.set("problem", withSource(problem, folder.text(problem.file())));
    }
    ArrayNode reports = answer.putArray("reports");
    for (RefereeLog.Entry entry : entries) {
      Report report = entry.report();
      if (entry.serial() > seen) {
        // The rules in force may be older than the folder's files.
        reports.add(
            withSource(
                report, report.thrown() && script != null ? script.file(report.file()) : null));
      }
    }
    return answer.toString();
  }

  private static ObjectNode withSource(Report report, @Nullable String text) {
    String line =
        text == null || report.line() < 1
            ? ""
            : text.lines().skip(report.line() - 1L).findFirst().orElse("").strip();
    ObjectNode row = Json.MAPPER.valueToTree(report);
    return row.put("source", line.substring(0, Math.min(line.length(), MAX_SOURCE_CHARACTERS)));
  }
}
