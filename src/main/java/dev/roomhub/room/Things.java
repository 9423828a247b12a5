package dev.roomhub.room;

import dev.roomhub.protocol.FrameWriter.Gone;
import dev.roomhub.protocol.WireReader;
import dev.roomhub.protocol.WireWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The things of the present match. */
final class Things {
  private static final int FOR_EACH_OWNER = 256;
  private static final int IN_A_ROOM = 8_192;
  private static final int BYTES_IN_A_ROOM = 2 * 1024 * 1024;

  /** Enough to outlast any change that an owner sent before it heard of the removal. */
  private static final int REMEMBERED_REMOVALS = 4_096;

  private final Map<String, Thing> live = new LinkedHashMap<>();
  private final Map<Integer, Integer> owned = new HashMap<>();
  private final Set<String> removed = new LinkedHashSet<>();
  private int bytes;
  private long revision;

  /** Rises with every change. */
  long revision() {
    return revision;
  }

  Collection<Thing> all() {
    return live.values();
  }

  @Nullable Thing get(String id) {
    return live.get(id);
  }

  /** Adds a thing or a newer version of it. False when it is refused and does not exist. */
  boolean put(Thing thing) {
    Thing old = live.get(thing.id);
    if (old != null && (old.owner != thing.owner || old.time > thing.time)) {
      return true;
    }
    drop(thing.id);
    if (removed.contains(thing.id)
        || live.size() >= IN_A_ROOM
        || bytes + thing.section.length > BYTES_IN_A_ROOM
        || owned.getOrDefault(thing.owner, 0) >= FOR_EACH_OWNER) {
      return false;
    }
    live.put(thing.id, thing);
    owned.merge(thing.owner, 1, Integer::sum);
    bytes += thing.section.length;
    revision++;
    return true;
  }

  /** What to tell the member who asked. */
  Gone remove(String id, boolean byHost) {
    Thing thing = live.get(id);
    if (thing == null) {
      return Gone.REMOVED;
    }
    if (thing.isShot() && !byHost) {
      return Gone.OUT_OF_SIGHT;
    }
    drop(id);
    removed.add(id);
    if (removed.size() > REMEMBERED_REMOVALS) {
      removed.remove(removed.iterator().next());
    }
    return Gone.REMOVED_BY_YOU;
  }

  void expire(double now) {
    if (!live.isEmpty()) {
      all().stream().filter(thing -> thing.endsAt <= now).toList().forEach(old -> drop(old.id));
    }
  }

  /** A leaver's shots end, and the heir gets as many of the rest as it may own. */
  void bequeath(Member leaver, @Nullable Member heir) {
    for (Thing thing : List.copyOf(all())) {
      if (thing.owner == leaver.number) {
        drop(thing.id);
        if (heir != null && !thing.isShot()) {
          put(new Thing(thing.id, heir.number, thing.time, thing.fields));
        }
      }
    }
  }

  void clear() {
    List.copyOf(live.keySet()).forEach(this::drop);
    removed.clear();
  }

  private void drop(String id) {
    Thing thing = live.remove(id);
    if (thing != null) {
      owned.computeIfPresent(thing.owner, (owner, count) -> count == 1 ? null : count - 1);
      bytes -= thing.section.length;
      revision++;
    }
  }

  void writeTo(WireWriter out) {
    out.writeList(
        all(),
        thing -> {
          out.writeString(thing.id);
          out.writeUint(thing.owner);
          out.writeTime(thing.time);
          out.writeValue(thing.fields);
        });
  }

  void readFrom(WireReader in) {
    in.readList(() -> new Thing(in.readString(), in.readSmall(), in.readTime(), in.readObject()))
        .forEach(this::put);
  }
}
