package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The things of the present match. */
public final class Things implements Stored {
  private static final int FOR_EACH_OWNER = 256;
  private static final int TAG_BYTES = 1;
  private static final int FOR_A_SEAT = 32;
  private static final int BYTES_FOR_A_SEAT = 8 * 1024;

  private final int most;
  private final int mostBytes;
  private final boolean notesChanges;
  private final Removals removals;
  private final Map<String, Thing> live = new LinkedHashMap<>();
  private final Map<Integer, Set<Thing>> owned = new HashMap<>();

  /** Each thing that has changed since {@link #takeChanges}, as it was then; null if it is new. */
  private final Map<String, @Nullable Thing> changed = new LinkedHashMap<>();

  private int bytes;
  private long heapBytes;
  private long revision;

  public Things(Spec spec, Removals removals) {
    int seats = Math.max(spec.max(), Limits.DROP_IN_PLAYERS);
    most = FOR_A_SEAT * seats;
    mostBytes = BYTES_FOR_A_SEAT * seats;
    notesChanges = spec.view() > 0;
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
        || live.size() >= most
        || bytes + thing.section().length > mostBytes
        || isFull(thing.owner())) {
      return false;
    }
    live.put(thing.id(), thing);
    owned.computeIfAbsent(thing.owner(), owner -> new LinkedHashSet<>()).add(thing);
    if (notesChanges) {
      changed.putIfAbsent(thing.id(), null);
    }
    bytes += thing.section().length;
    heapBytes += thing.heapBytes();
    revision++;
    return true;
  }

  boolean isFull(int owner) {
    return ownedBy(owner).size() >= FOR_EACH_OWNER;
  }

  private Set<Thing> ownedBy(int owner) {
    return owned.getOrDefault(owner, Set.of());
  }

  /** With a view: passes on each thing that has changed since the last call, as it was then. */
  void takeChanges(BiConsumer<String, @Nullable Thing> before) {
    changed.forEach(before);
    changed.clear();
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

  void endAll(Predicate<Thing> test) {
    if (!live.isEmpty()) {
      all().stream().filter(test).toList().forEach(thing -> drop(thing.id()));
    }
  }

  /** Ends the things of the owners who pass the test, and returns them. */
  List<Thing> endAllOf(Predicate<Integer> owners) {
    List<Thing> ended =
        owned.keySet().stream().filter(owners).flatMap(owner -> ownedBy(owner).stream()).toList();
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
      owned.computeIfPresent(
          thing.owner(), (owner, own) -> own.remove(thing) && own.isEmpty() ? null : own);
      if (notesChanges && !changed.remove(id, null)) {
        changed.putIfAbsent(id, thing);
      }
      bytes -= thing.section().length;
      heapBytes -= thing.heapBytes();
      revision++;
    }
  }

  /** Without those whose removal only waits for this very snapshot. */
  @Override
  public void writeTo(WireWriter out, double now) {
    Set<Thing> won = new HashSet<>();
    for (String id : removals.waiting()) {
      Optional.ofNullable(live.get(id)).ifPresent(won::add);
    }
    List<byte[]> sections = new ArrayList<>(live.size());
    for (Thing thing : all()) {
      if (!won.contains(thing)) {
        sections.add(thing.section());
      }
    }
    out.writeUint(sections.size());
    out.writePieces(sections, TAG_BYTES);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    in.readList(() -> Thing.read(in)).forEach(this::put);
  }
}
