package dev.roomhub.room.replication;

import dev.roomhub.room.persistence.News;
import dev.roomhub.room.world.World;
import org.jspecify.annotations.Nullable;

/** When room messages, frames and the row in the room list go out. */
public final class Publisher {
  /** The row also shows what is no news to pages, such as the round trip of the host. */
  private static final double LISTING_MS = 500;

  /** In one frame. When a whole crowd resumes at once, those who are back keep their frames. */
  private static final int COPIES_IN_A_CROWD = 40;

  private final Announcer announcer;
  private final Frames frames;
  private final Lister lister;
  private final News news;
  private final double frameMs;
  private final World world;
  private long ticks;
  private boolean announcedThisFrame;

  public Publisher(
      Announcer announcer, Frames frames, Lister lister, News news, World world, double frameMs) {
    this.world = world;
    this.announcer = announcer;
    this.frames = frames;
    this.lister = lister;
    this.news = news;
    this.frameMs = frameMs;
  }

  /** Sends what is due, after any input. */
  public void publish(double now, boolean atTick) {
    announcedThisFrame &= !atTick;
    if (!(announcedThisFrame && world.isCrowded()) && news.takeIfDue(atTick)) {
      announcedThisFrame = true;
      int mostCopies = world.isCrowded() ? COPIES_IN_A_CROWD : Integer.MAX_VALUE;
      if (announcer.announce(mostCopies, now)) {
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
