package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.sources.Source;
import dev.roomhub.state.ObjectValue;
import java.util.Objects;

/**
 * Applies a page's or a referee's changes to things, and answers those that it must undo or wait
 * for.
 */
public final class ThingChanges {
  private final Things things;
  private final boolean hostJudgesHits;

  public ThingChanges(Spec spec, Things things) {
    this.things = things;
    hostJudgesHits = !spec.dropIn();
  }

  /** A change by someone who may make none: a watcher. */
  public void refuse(Interest interest, Write.ThingChange change) {
    interest.replyGone(change.id(), OutputGate.NO_WAIT);
    if (change.fields() == null) {
      interest.replyAfresh(change.id());
    }
  }

  /** {@code interest} is the sender's, which {@code isCurrent} unless it waits for a full copy. */
  public void apply(
      Interest interest, boolean isCurrent, Write.ThingChange change, boolean byRules, double now) {
    String id = change.id();
    if (change.fields() == null) {
      // A player must not wipe out the shot that is coming for them.
      Thing thing = things.get(id);
      boolean forRulesAlone = hostJudgesHits && thing != null && thing.isShot();
      if (byRules || !forRulesAlone) {
        interest.replyGone(id, things.remove(id, interest.viewer(), now, !forRulesAlone));
      } else {
        refuse(interest, change);
      }
      return;
    }
    put(interest, isCurrent, change, interest.viewer(), now);
  }

  /** Adds or changes a thing of that owner's: the sender, or a bot that it plays. */
  public void put(
      Interest interest, boolean isCurrent, Write.ThingChange change, int owner, double now) {
    String id = change.id();
    ObjectValue fields = Objects.requireNonNull(change.fields());
    Thing thing = new Thing(id, owner, Source.notTooNew(change.time(), now), fields);
    if (thing.isTooFast() || !things.put(thing)) {
      refuse(interest, change);
    } else if (!thing.equals(things.get(id))) {
      // It has passed to someone else, or the hub has a newer one: the page starts from that.
      interest.replyAfresh(id);
    } else if (isCurrent) {
      interest.madeByViewer(thing);
    }
  }
}
