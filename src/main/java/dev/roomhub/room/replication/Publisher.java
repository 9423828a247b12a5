package dev.roomhub.room.replication;

import dev.roomhub.room.persistence.News;
import org.jspecify.annotations.Nullable;

/** When room messages, frames and the row in the room list go out. */
public final class Publisher {
  /** The row also shows what is no news to pages, such as the round trip of the host. */
  private static final double LISTING_MS = 500;

  private final Announcer announcer;
  private final Frames frames;
  private final Lister lister;
  private final News news;
  private final double frameMs;
  private long ticks;

  public Publisher(Announcer announcer, Frames frames, Lister lister, News news, double frameMs) {
    this.announcer = announcer;
    this.frames = frames;
    this.lister = lister;
    this.news = news;
    this.frameMs = frameMs;
  }

  /** Sends what is due, after any input. */
  public void publish(double now, boolean atTick) {
    if (news.takeIfDue(atTick)) {
      boolean answersWait = announcer.announce(now);
      if (answersWait) {
        news.tellWithNextFrame();
      }
      lister.update(now);
    }
    if (atTick) {
      frames.tick(now);
      if (ticks++ % Math.round(LISTING_MS / frameMs) == 0 && !news.isHeld()) {
        lister.review(now);
      }
    }
  }

  /** Sends the answers that a checkpoint has just let through the gate. */
  public void sendReleasedAnswers(double now) {
    frames.sendReleasedAnswers(now);
  }

  public @Nullable Vacancy vacancy(int waitingJoins, double now) {
    return lister.vacancy(waitingJoins, now);
  }

  public void unlist() {
    lister.unlist();
  }
}
