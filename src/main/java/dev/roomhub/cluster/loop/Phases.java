package dev.roomhub.cluster.loop;

import java.util.ArrayList;
import java.util.List;

/**
 * Spreads rooms of one frame period over the phases of a frame, about ten to each: with more, a
 * socket would wait behind too many others, and with fewer the loop would wake too often. A room
 * keeps its slot in the frame, and a phase is a run of slots, so a new count of phases moves no
 * tick far.
 */
final class Phases {
  private static final int SLOTS = 60;
  private static final int FEWEST = 4;
  private static final int MOST = 20;
  private static final int ROOMS_IN_EACH = 10;

  /** Near the golden section of the slots, so that any number of rooms lies evenly over them. */
  private static final int SCATTER = 37;

  private final List<List<Ticker.Ticked>> slots = new ArrayList<>();
  private int rooms;
  private int count = FEWEST;
  private int next;

  Phases() {
    for (int i = 0; i < SLOTS; i++) {
      slots.add(new ArrayList<>());
    }
  }

  int count() {
    return count;
  }

  boolean isEmpty() {
    return rooms == 0;
  }

  void add(Ticker.Ticked room) {
    List<Ticker.Ticked> emptiest = slots.get(0);
    for (int i = 1; i < SLOTS; i++) {
      List<Ticker.Ticked> slot = slots.get(i * SCATTER % SLOTS);
      emptiest = slot.size() < emptiest.size() ? slot : emptiest;
    }
    emptiest.add(room);
    rooms++;
  }

  /** Returns how many rooms it ticked. The count of phases changes only between two frames. */
  int tickNext() {
    int ticked = 0;
    for (int i = next * SLOTS / count; i < (next + 1) * SLOTS / count; i++) {
      List<Ticker.Ticked> slot = slots.get(i);
      int before = slot.size();
      slot.removeIf(room -> !room.tick());
      rooms -= before - slot.size();
      ticked += before;
    }
    next = (next + 1) % count;
    if (next == 0 && Math.abs(rooms - count * ROOMS_IN_EACH) >= ROOMS_IN_EACH) {
      count = Math.max(FEWEST, Math.min(MOST, rooms / ROOMS_IN_EACH));
    }
    return ticked;
  }
}
