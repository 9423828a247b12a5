package dev.roomhub.room.replication;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.SentVerdicts;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Map;

/** One link as a reader of frames: its rate, and what it has of the parts that are its alone. */
final class Reader {
  private final Member member;
  private final Link link;
  private final boolean splices;
  private final SentVerdicts verdicts;
  private int div = 1;
  private int pageDiv;
  private int queueDiv = 1;
  private ObjectValue secrets = ObjectValue.EMPTY;
  private ObjectValue notes = ObjectValue.EMPTY;

  Reader(Member member, Link link, Join join) {
    this.member = member;
    this.link = link;
    pageDiv = join.div();
    splices = join.splices();
    verdicts = new SentVerdicts(join.profile());
  }

  Member member() {
    return member;
  }

  Link link() {
    return link;
  }

  /** Its page has said that it knows splices in deltas. */
  boolean takesSplices() {
    return splices;
  }

  /** It gets every {@code div}-th frame. */
  int div() {
    return div;
  }

  void pageAsksFor(int wanted) {
    pageDiv = wanted;
  }

  void queueCallsFor(int wanted) {
    queueDiv = wanted;
  }

  boolean wantsOtherRate() {
    return Math.max(pageDiv, queueDiv) != div;
  }

  void takeWantedRate() {
    div = Math.max(pageDiv, queueDiv);
  }

  void writeVerdicts(FrameWriter frame, Actions actions, long highestStamp) {
    actions.writeVerdicts(frame, member, verdicts, highestStamp);
  }

  /** Writes what is new of the secrets and notes that it may see. */
  void writeSecrets(FrameWriter frame, ObjectValue allowedSecrets, ObjectValue allowedNotes) {
    frame.splicing(splices).secrets(secrets, allowedSecrets);
    frame.notes(notes, allowedNotes);
    secrets = allowedSecrets;
    notes = allowedNotes;
  }

  /** Its member's own secret, as the only one. */
  @SuppressWarnings("ReferenceEquality") // The same object tells the frame that nothing changed.
  ObjectValue ownSecretIn(ObjectValue all) {
    Value secret = all.get(member.id());
    if (secret == null) {
      return ObjectValue.EMPTY;
    }
    boolean same = secrets.size() == 1 && secrets.get(member.id()) == secret;
    return same ? secrets : ObjectValue.of(Map.of(member.id(), secret));
  }

  void forgetSecrets() {
    secrets = ObjectValue.EMPTY;
    notes = ObjectValue.EMPTY;
  }
}
