package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** In a room without a view radius a viewer is sent each version of every thing, once. */
final class FullInterest extends Interest {
  private static final long OUT_OF_DATE = -1;

  private final Map<String, Thing> known = new HashMap<>();

  /** A full copy that crossed a thing on its way up has wiped it from its maker's page. */
  private final Set<String> toEcho = new HashSet<>();

  private long revision = OUT_OF_DATE;

  FullInterest(int viewer, Things things) {
    super(viewer, things);
  }

  /** Its page hears of the thing's end even if that comes before the next frame. */
  @Override
  void madeByViewer(Thing thing) {
    known.put(thing.id(), thing);
    toEcho.add(thing.id());
  }

  @Override
  public void writeWhole(FrameWriter copy, double now) {
    known.clear();
    revision = OUT_OF_DATE;
    writeNews(copy, now);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Each version of a thing is its own object.
  public void writeNews(FrameWriter frame, double now) {
    if (revision == things().revision()) {
      return;
    }
    revision = things().revision();
    for (Iterator<Thing> each = known.values().iterator(); each.hasNext(); ) {
      Thing thing = each.next();
      if (things().get(thing.id()) == null) {
        each.remove();
        if (!thing.hasEnded(now)) {
          frame.gone(thing.id(), outcome(thing.id()));
        }
      }
    }
    for (Thing thing : things().all()) {
      if (known.put(thing.id(), thing) != thing || toEcho.contains(thing.id())) {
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
