package dev.roomhub.room;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.FrameWriter.Gone;
import java.util.ArrayList;
import java.util.List;

/** What one reader has been sent of the things, and in an open world of the players. */
abstract sealed class Sight permits FullSight, NearSight {
  private static final int UNSENT_REPLIES = 8_192;

  /** It waits until that version of the room is kept. */
  private record Reply(String id, boolean forGood, long version) {}

  final Things things;
  private final List<Reply> replies = new ArrayList<>();

  Sight(Things things) {
    this.things = things;
  }

  /** Answers the reader's own removal, or a thing of its own that was refused. */
  final void replyGone(String id, long version) {
    add(new Reply(id, true, version));
  }

  /** Has the reader drop the thing, and then sends it the hub's. */
  final void replyAfresh(String id) {
    add(new Reply(id, false, 0));
  }

  private void add(Reply reply) {
    if (replies.size() == UNSENT_REPLIES) {
      throw Refusal.overLimit("a player has at most 8,192 unanswered changes to things");
    }
    replies.add(reply);
  }

  final void writeReplies(FrameWriter frame, Member viewer, long keptVersion) {
    if (replies.isEmpty()) {
      return;
    }
    for (Reply reply : replies) {
      if (reply.version() <= keptVersion) {
        String id = reply.id();
        frame.gone(id, reply.forGood() ? things.outcomeFor(viewer, id) : Gone.OUT_OF_SIGHT);
        forget(id);
      }
    }
    replies.removeIf(reply -> reply.version() <= keptVersion);
  }

  /** The reader's page shows this thing already, because it made it. */
  abstract void madeByReader(Thing thing);

  /** The reader starts again from a full copy. */
  abstract void writeWhole(FrameWriter copy, Member viewer, double now);

  abstract void writeNews(FrameWriter frame, Member viewer, double now);

  /** The reader no longer has this thing. */
  abstract void forget(String id);
}
