package dev.roomhub.telemetry;

import java.util.concurrent.ThreadFactory;

/** Threads that a dump names by their job. */
public final class Threads {
  private Threads() {}

  /** They keep no process alive. */
  public static ThreadFactory named(String job) {
    return work -> {
      Thread thread = new Thread(work, "roomhub-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }
}
