package dev.roomhub.room;

import java.util.List;
import java.util.Map;

/** One kind of play in a {@link Simulation}, with what must hold of it. */
interface Activity {
  /** The page is new, or has been loaded anew and so has forgotten what it was waiting for. */
  default void loaded(Page page) {}

  /** The page has left the room for good. */
  default void departed(Page page) {}

  default void received(Page page) {}

  /** The page is online. {@code step} is higher each time. */
  void play(Page page, int step);

  /** The trouble is over, and the witness has just joined. Counts what it found in {@code seen}. */
  void check(List<Page> pages, Page witness, Map<String, Long> seen);
}
