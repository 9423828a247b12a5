package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.persistence.Stored;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The things of the present match. */
public final class Things implements Stored {
  private static final int FOR_EACH_OWNER = 256;
  private static final int IN_A_ROOM = 8_192;
  private static final int BYTES_IN_A_ROOM = 2 * 1024 * 1024;

  private final Removals removals;
  private final Map<String, Thing> live = new LinkedHashMap<>();
  private final Map<Integer, Integer> owned = new HashMap<>();

  private int bytes;
  private long heapBytes;
  private long revision;

  public Things(Removals removals) {
    this.removals = removals;
  }

  /** Rises with every change. */
  long revision() {
    return revision;
  }

  long heapBytes() {
    return heapBytes + removals.heapBytes();
  }

  Collection<Thing> all() {
    return live.values();
  }

  @Nullable Thing get(String id) {
    return live.get(id);
  }

  /** Adds a thing or a newer version of it. False when it is refused and does not exist. */
  boolean put(Thing thing) {
    Thing old = live.get(thing.id());
    if (old != null && (old.owner() != thing.owner() || old.time() > thing.time())) {
      return true;
    }
    drop(thing.id());
    if (wasRemoved(thing.id())
        || live.size() >= IN_A_ROOM
        || bytes + thing.section().length > BYTES_IN_A_ROOM
        || owned.getOrDefault(thing.owner(), 0) >= FOR_EACH_OWNER) {
      return false;
    }
    live.put(thing.id(), thing);
    owned.merge(thing.owner(), 1, Integer::sum);
    bytes += thing.section().length;
    heapBytes += thing.heapBytes();
    revision++;
    return true;
  }

  /** For good: no failover can bring it back. */
  boolean wasRemoved(String id) {
    return removals.isFinal(id);
  }

  /** What to tell a member of a thing that has gone for good. */
  Gone outcomeFor(int member, String id) {
    return removals.outcomeFor(member, id);
  }

  /**
   * The first to ask wins, even a thing that is not here: it may have ended while the request was
   * on its way, or be newer than the checkpoint that this room was restored from.
   *
   * @param contested false for a thing that only the host may remove
   * @return the stamp that has to pass the gate before the member is answered
   */
  long remove(String id, int remover, double now, boolean contested) {
    if (!removals.isWon(id) && (live.containsKey(id) || removals.canWinUnknown(now))) {
      removals.add(id, remover, now, contested);
      if (!contested) {
        drop(id);
      }
      dropFinalRemovals();
    }
    return removals.stampOf(id);
  }

  /** Returns whether any thing went. */
  public boolean dropFinalRemovals() {
    long before = revision;
    removals.takeFinal(this::drop);
    return revision != before;
  }

  /** Ends the things that pass the test, and returns them. */
  List<Thing> endAll(Predicate<Thing> test) {
    List<Thing> ended = live.isEmpty() ? List.of() : all().stream().filter(test).toList();
    ended.forEach(thing -> drop(thing.id()));
    return ended;
  }

  public void clear() {
    endAll(thing -> true);
    removals.clear();
  }

  private void drop(String id) {
    Thing thing = live.remove(id);
    if (thing != null) {
      owned.computeIfPresent(thing.owner(), (owner, count) -> count == 1 ? null : count - 1);
      bytes -= thing.section().length;
      heapBytes -= thing.heapBytes();
      revision++;
    }
  }

  /** Without those whose removal only waits for this very snapshot. */
  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeList(
        removals.anyWaits()
            ? all().stream().filter(each -> !removals.isWon(each.id())).toList()
            : all(),
        thing -> thing.writeTo(out));
  }

  @Override
  public void readFrom(WireReader in, double now) {
    in.readList(() -> Thing.read(in)).forEach(this::put);
  }
}
