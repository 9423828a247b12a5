package dev.roomhub.room.world;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.room.persistence.OutputGate;
import java.util.ArrayList;
import java.util.List;

/**
 * What one link, or a referee, has been sent of the things, and in an open world of the players.
 */
public abstract sealed class Interest permits FullInterest, NearInterest {
  private static final int UNSENT_REPLIES = 8_192;

  private record Reply(String id, boolean forGood, long stamp) {}

  private final int viewer;
  private final Things things;
  private final List<Reply> replies = new ArrayList<>();

  Interest(int viewer, Things things) {
    this.viewer = viewer;
    this.things = things;
  }

  /** The viewer starts again from a full copy. */
  public abstract void writeWhole(FrameWriter copy, double now);

  public abstract void writeNews(FrameWriter frame, double now);

  /** Of every thing, wherever it is. */
  public static Interest inEverything(int viewer, Things things) {
    return new FullInterest(viewer, things);
  }

  public final boolean hasReplies(OutputGate gate) {
    return !replies.isEmpty() && replies.stream().anyMatch(reply -> gate.passes(reply.stamp()));
  }

  /** Writes the answers to the viewer's own changes whose stamps have passed. */
  public final void writeReplies(FrameWriter frame, OutputGate gate) {
    if (replies.isEmpty()) {
      return;
    }
    for (Reply reply : replies) {
      if (gate.passes(reply.stamp())) {
        frame.gone(reply.id(), reply.forGood() ? outcome(reply.id()) : Gone.OUT_OF_SIGHT);
        forget(reply.id());
      }
    }
    replies.removeIf(reply -> gate.passes(reply.stamp()));
  }

  /** Answers the viewer's own removal, or a thing of its own that was refused. */
  final void replyGone(String id, long stamp) {
    add(new Reply(id, true, stamp));
  }

  /** Has the viewer drop the thing, and then sends it the hub's. */
  final void replyAfresh(String id) {
    add(new Reply(id, false, OutputGate.NO_WAIT));
  }

  private void add(Reply reply) {
    if (replies.size() == UNSENT_REPLIES) {
      throw Refusal.overLimit("a player has at most 8,192 unanswered changes to things");
    }
    replies.add(reply);
  }

  /** What to tell the viewer of a thing that has gone for good. */
  final Gone outcome(String id) {
    return things.outcomeFor(viewer, id);
  }

  /** A member's number, or the referee's. */
  final int viewer() {
    return viewer;
  }

  final Things things() {
    return things;
  }

  /** The viewer's page shows this thing already, because it made it. */
  abstract void madeByViewer(Thing thing);

  /** The viewer no longer has this thing. */
  abstract void forget(String id);
}
