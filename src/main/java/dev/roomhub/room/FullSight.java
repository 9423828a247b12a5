package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** In a room without a view radius a reader is sent each version of every thing, once. */
final class FullSight extends Sight {
  private static final long OUT_OF_DATE = -1;

  private final Map<String, Thing> known = new HashMap<>();

  /** A full copy that crossed a thing on its way up has wiped it from its maker's page. */
  private final Set<String> toEcho = new HashSet<>();

  private long revision = OUT_OF_DATE;

  FullSight(Things things) {
    super(things);
  }

  /** Its page hears of the thing's end even if that comes before the next frame. */
  @Override
  void madeByReader(Thing thing) {
    known.put(thing.id, thing);
    toEcho.add(thing.id);
  }

  @Override
  void writeWhole(FrameWriter copy, Member viewer, double now) {
    known.clear();
    revision = OUT_OF_DATE;
    writeNews(copy, viewer, now);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Each version of a thing is its own object.
  void writeNews(FrameWriter frame, Member viewer, double now) {
    if (revision == things.revision()) {
      return;
    }
    revision = things.revision();
    for (Iterator<Thing> each = known.values().iterator(); each.hasNext(); ) {
      Thing thing = each.next();
      if (things.get(thing.id) == null) {
        each.remove();
        if (thing.endsAt > now) {
          frame.gone(thing.id, things.outcomeFor(viewer, thing.id));
        }
      }
    }
    for (Thing thing : things.all()) {
      if (known.put(thing.id, thing) != thing || toEcho.contains(thing.id)) {
        frame.section(thing.section());
      }
    }
    toEcho.clear();
  }

  @Override
  void forget(String id) {
    known.remove(id);
    revision = OUT_OF_DATE;
  }
}
