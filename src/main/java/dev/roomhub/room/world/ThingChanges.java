package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.sources.Source;

/** Applies a page's changes to things, and answers those that it must undo or wait for. */
public final class ThingChanges {
  private final Things things;
  private final World world;
  private final boolean hostJudgesHits;

  public ThingChanges(Spec spec, Things things, World world) {
    this.things = things;
    this.world = world;
    hostJudgesHits = !spec.dropIn();
  }

  /** A change by someone who may make none: a watcher. */
  public void refuse(Member sender, Write.ThingChange change) {
    Interest interest = world.interestOf(sender);
    interest.replyGone(change.id(), OutputGate.NO_WAIT);
    if (change.fields() == null) {
      interest.replyAfresh(change.id());
    }
  }

  public void apply(
      Member sender, Link link, Write.ThingChange change, boolean byRules, double now) {
    String id = change.id();
    Interest interest = world.interestOf(sender);
    if (change.fields() == null) {
      // A player must not wipe out the shot that is coming for them.
      Thing thing = things.get(id);
      boolean forRulesAlone = hostJudgesHits && thing != null && thing.isShot();
      if (byRules || !forRulesAlone) {
        interest.replyGone(id, things.remove(id, sender, now, !forRulesAlone));
      } else {
        refuse(sender, change);
      }
      return;
    }
    Thing thing =
        new Thing(id, sender.number(), Source.notTooNew(change.time(), now), change.fields());
    if (thing.isTooFast() || !things.put(thing)) {
      refuse(sender, change);
    } else if (!thing.equals(things.get(id))) {
      // It has passed to someone else, or the hub has a newer one: the page starts from that.
      interest.replyAfresh(id);
    } else if (link.isCurrent()) {
      interest.madeByViewer(thing);
    }
  }
}
