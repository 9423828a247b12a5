package dev.roomhub.room;

import dev.roomhub.protocol.binary.BinaryMessage.Acts;
import dev.roomhub.protocol.binary.BinaryMessage.Named;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireWriter;
import org.jspecify.annotations.Nullable;

/** Brings actions to the host in the order of their arrival, and no faster than it answers. */
final class Actions {
  private static final int AHEAD = 256;
  private static final int BYTES_AHEAD = 32 * 1024;

  private final Roster roster;
  private final Changes changes;
  private final RoomOutput output;
  private long arrivals;
  private boolean mayForward;

  Actions(Roster roster, Changes changes, RoomOutput output) {
    this.roster = roster;
    this.changes = changes;
    this.output = output;
  }

  /** Takes what is new of a page's actions: for the host, or to refuse with {@code refusal}. */
  void take(Member sender, Acts acts, @Nullable Verdict refusal) {
    Ledger ledger = sender.ledger;
    ledger.forgetAnswersUpTo(acts.answered());
    long number = acts.first();
    for (Named action : acts.actions()) {
      if (number > ledger.lastTaken() && refusal != null) {
        settle(sender, number, refusal);
      } else if (number > ledger.lastTaken()) {
        byte[] call = Acts.call(sender.number, number, action);
        ledger.add(new Ledger.Pending(number, ++arrivals, call, action.data().jsonBytes()));
        mayForward = true;
      }
      number++;
    }
  }

  void rule(Write.Ruling ruling) {
    Member sender = roster.byNumber(ruling.member());
    if (sender != null && ruling.number() > sender.ledger.applied()) {
      settle(sender, ruling.number(), ruling.verdict());
    }
  }

  /** A new match has begun. */
  void refuseAll() {
    for (Member member : roster.members) {
      if (member.ledger.hasPending()) {
        settle(member, member.ledger.lastTaken(), Verdict.MATCH_OVER);
      }
    }
  }

  /** The host is another one, or on another socket: it needs all that is unanswered. */
  void recall() {
    roster.members.forEach(member -> member.ledger.recall());
    mayForward = true;
  }

  /** A leaver's actions no longer hold the others up. */
  void left() {
    mayForward = true;
  }

  /** Nothing goes to a host who has yet to hear of its {@code epoch}. */
  void forward(@Nullable Member host, long epoch) {
    Reader reader = host == null ? null : host.reader();
    if (!mayForward || reader == null || !reader.isCurrent() || reader.knownEpoch != epoch) {
      return;
    }
    mayForward = false;
    int ahead = 0;
    int bytesAhead = 0;
    for (Member member : roster.members) {
      ahead += member.ledger.forwardedCount();
      bytesAhead += member.ledger.forwardedBytes();
    }
    WireWriter calls = new WireWriter();
    calls.writeByte(MessageType.CALLS);
    Ledger next;
    while (ahead++ < AHEAD && bytesAhead + calls.size() < BYTES_AHEAD && (next = next()) != null) {
      calls.writeRaw(next.forwardNext());
    }
    if (calls.size() > 1) {
      reader.send(output, calls.toBytes());
    }
  }

  /** The ledger whose waiting action came first. */
  private @Nullable Ledger next() {
    Ledger first = null;
    long firstArrival = Long.MAX_VALUE;
    for (Member member : roster.members) {
      Ledger.Pending action = member.ledger.nextToForward();
      if (action != null && action.arrival < firstArrival) {
        first = member.ledger;
        firstArrival = action.arrival;
      }
    }
    return first;
  }

  private void settle(Member sender, long number, Verdict verdict) {
    sender.ledger.settle(number, verdict, changes.mustKeep());
    mayForward = true;
  }
}
