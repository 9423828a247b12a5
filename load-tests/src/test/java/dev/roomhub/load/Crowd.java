package dev.roomhub.load;

import java.util.HashMap;
import java.util.Map;

/** All who ask for a quick match, and the verdict on how they fared. Any thread may call. */
final class Crowd {
  private static final long ALL_PLAY_WITHIN_MS = 15_000;

  /** "The last few", of which one is left over when the crowd does not divide evenly. */
  private static final int MOST_UNFILLED_ROOMS = 3;

  private final Report report;
  private final Map<String, Integer> playersByRoom = new HashMap<>();
  private long firstAskAt = Long.MAX_VALUE;
  private long lastAskAt;
  private long lastStartAt;
  private int asked;
  private int playing;
  private boolean judged;

  Crowd(Report report) {
    this.report = report;
  }

  /** Returns the time. */
  synchronized long asks() {
    asked++;
    lastAskAt = System.currentTimeMillis();
    firstAskAt = Math.min(firstAskAt, lastAskAt);
    return lastAskAt;
  }

  synchronized void plays(String code, long since) {
    playing++;
    lastStartAt = Math.max(lastStartAt, since);
    playersByRoom.merge(code, 1, Integer::sum);
  }

  /** Until then everyone stays, since a place that came free would spoil the count. */
  synchronized boolean isJudged() {
    boolean timeIsUp =
        asked == Settings.ASKERS && System.currentTimeMillis() - lastAskAt > ALL_PLAY_WITHIN_MS;
    if (!judged && (playing == Settings.ASKERS || timeIsUp)) {
      judged = true;
      judge();
    }
    return judged;
  }

  private void judge() {
    long unfilled = playersByRoom.values().stream().filter(n -> n != StandardRoom.SEATS).count();
    System.out.printf(
        "Quick match: %d asked within %d ms; %d were playing %d ms after the last, in %d rooms, %d"
            + " of them not full.%n",
        asked,
        lastAskAt - firstAskAt,
        playing,
        lastStartAt - lastAskAt,
        playersByRoom.size(),
        unfilled);
    if (playing < asked || lastStartAt - lastAskAt > ALL_PLAY_WITHIN_MS) {
      report.failed("not all were playing 15 s after the last had asked");
    } else if (unfilled > Math.min(MOST_UNFILLED_ROOMS, Math.max(1, playersByRoom.size() / 10))) {
      report.failed(unfilled + " rooms were not full");
    } else {
      report.passed("last ask to all playing", lastAskAt, lastStartAt);
    }
  }
}
