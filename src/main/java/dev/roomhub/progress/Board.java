package dev.roomhub.progress;

/** A leader board as its game declares it. The constants' names are stored. */
public record Board(String name, Keep keep, Reset reset) {
  /** Only {@code LOWEST} ranks low values first. */
  public enum Keep {
    HIGHEST,
    LOWEST,
    SUM,
    LAST
  }

  /** In UTC. A week begins on Monday. */
  public enum Reset {
    NEVER,
    DAILY,
    WEEKLY,
    MONTHLY
  }
}
