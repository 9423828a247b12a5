package dev.roomhub.room;

import dev.roomhub.protocol.FrameWriter;
import dev.roomhub.protocol.FrameWriter.Gone;
import dev.roomhub.protocol.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The things that one reader has been sent. */
final class Sight {
  private static final int UNSENT_REPLIES = 8_192;
  private static final long OUT_OF_DATE = -1;

  private record Reply(String id, Gone why) {}

  private final Map<String, Thing> known = new HashMap<>();
  private final List<Reply> replies = new ArrayList<>();
  private long revision = OUT_OF_DATE;

  /** Answers the reader's own removal, or a thing of its own that was refused. */
  void reply(String id, Gone why) {
    if (replies.size() == UNSENT_REPLIES) {
      throw Refusal.overLimit("a player has at most 8,192 unanswered changes to things");
    }
    replies.add(new Reply(id, why));
    revision = OUT_OF_DATE;
  }

  /** The reader starts again from a full copy. */
  void writeWhole(FrameWriter copy, Things things) {
    known.clear();
    writeUnknown(copy, things);
  }

  void writeChanges(FrameWriter frame, Things things, double now) {
    if (revision == things.revision()) {
      return;
    }
    revision = things.revision();
    for (Reply reply : replies) {
      frame.gone(reply.id(), reply.why());
      known.remove(reply.id());
    }
    replies.clear();
    for (Iterator<Thing> each = known.values().iterator(); each.hasNext(); ) {
      Thing thing = each.next();
      if (things.get(thing.id) == null) {
        each.remove();
        if (thing.endsAt > now) {
          frame.gone(thing.id, Gone.REMOVED);
        }
      }
    }
    writeUnknown(frame, things);
  }

  @SuppressWarnings("ReferenceEquality") // Each version of a thing is its own object.
  private void writeUnknown(FrameWriter frame, Things things) {
    for (Thing thing : things.all()) {
      if (known.put(thing.id, thing) != thing) {
        frame.section(thing.section);
      }
    }
  }
}
