package dev.roomhub.load;

import io.gatling.commons.stats.KO$;
import io.gatling.commons.stats.OK$;
import io.gatling.commons.stats.Status;
import io.gatling.core.stats.StatsEngine;
import io.gatling.javaapi.core.ActionBuilder;
import scala.Option;
import scala.collection.immutable.List;

/**
 * Puts a page's own timings and checks into Gatling's report. Gatling's checks cannot do that: they
 * stop the user while they wait, and a frame only makes sense after all the frames before it.
 */
final class Report {
  private final String scenario;
  private volatile StatsEngine stats;

  Report(String scenario) {
    this.scenario = scenario;
  }

  /** A step that does nothing, but is handed the statistics when the scenario is built. */
  ActionBuilder attach() {
    return () ->
        (context, next) -> {
          stats = context.coreComponents().statsEngine();
          return next;
        };
  }

  void passed(String what, long from, long to) {
    log(what, from, Math.max(from, to), OK$.MODULE$, null);
  }

  void failed(String why) {
    long now = System.currentTimeMillis();
    log("check", now, now, KO$.MODULE$, why);
  }

  private void log(String what, long from, long to, Status status, String why) {
    stats.logResponse(
        scenario,
        List.from(Option.empty()),
        what,
        from,
        to,
        status,
        Option.empty(),
        Option.apply(why));
  }
}
