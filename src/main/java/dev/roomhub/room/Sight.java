package dev.roomhub.room;

import dev.roomhub.protocol.FrameWriter;
import dev.roomhub.protocol.FrameWriter.Gone;
import dev.roomhub.protocol.Refusal;
import java.util.ArrayList;
import java.util.List;

/** What one reader has been sent of the things, and in an open world of the players. */
abstract sealed class Sight permits FullSight, NearSight {
  private static final int UNSENT_REPLIES = 8_192;

  private record Reply(String id, Gone why) {}

  private final List<Reply> replies = new ArrayList<>();

  /** Answers the reader's own removal, or a thing of its own that was refused. */
  final void reply(String id, Gone why) {
    if (replies.size() == UNSENT_REPLIES) {
      throw Refusal.overLimit("a player has at most 8,192 unanswered changes to things");
    }
    replies.add(new Reply(id, why));
  }

  final void writeChanges(FrameWriter frame, Member viewer, double now) {
    for (Reply reply : replies) {
      frame.gone(reply.id(), reply.why());
      forget(reply.id());
    }
    replies.clear();
    writeNews(frame, viewer, now);
  }

  /** The reader's page shows this thing already, because it made it. */
  abstract void madeByReader(Thing thing);

  /** The reader starts again from a full copy. */
  abstract void writeWhole(FrameWriter copy, Member viewer, double now);

  abstract void writeNews(FrameWriter frame, Member viewer, double now);

  /** The reader no longer has this thing. */
  abstract void forget(String id);
}
