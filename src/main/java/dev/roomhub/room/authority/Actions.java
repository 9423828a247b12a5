package dev.roomhub.room.authority;

import dev.roomhub.protocol.binary.BinaryMessage.Acts;
import dev.roomhub.protocol.binary.BinaryMessage.Named;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Stored;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes each action count once. It brings them to the authority in the order of their arrival, no
 * faster than that answers, and keeps the verdicts in each sender's {@link Ledger}.
 */
public final class Actions implements MemberListener, Roster.StoredPerMember {
  private static final int AHEAD = 256;
  private static final int BYTES_AHEAD = 32 * 1024;

  private final Roster roster;
  private final Authority authority;
  private final OutputGate gate;
  private final PerMember<Ledger> ledgers;
  private long arrivals;
  private int ledgersWithPending;
  private boolean mayForward;

  public Actions(Roster roster, Authority authority, OutputGate gate) {
    this.roster = roster;
    this.authority = authority;
    this.gate = gate;
    ledgers = roster.perMember(member -> new Ledger());
  }

  /** Takes what is new of a page's actions: to forward, or to refuse with {@code refusal}. */
  public void take(Member sender, Acts acts, @Nullable Verdict refusal) {
    Ledger ledger = ledgers.of(sender);
    ledger.forgetAnswersUpTo(acts.answered());
    long number = acts.first();
    for (Named action : acts.actions()) {
      if (number > ledger.lastTaken() && refusal != null) {
        settle(ledger, number, refusal);
      } else if (number > ledger.lastTaken()) {
        byte[] call = acts.call(sender.number(), number, action);
        add(ledger, new Ledger.Pending(number, ++arrivals, call, action.data().jsonBytes()));
      }
      number++;
    }
  }

  /** Gives the authority as many waiting actions as it may have unanswered. */
  public void forward() {
    if (!mayForward || !authority.isReady()) {
      return;
    }
    mayForward = false;
    int ahead = 0;
    int bytesAhead = 0;
    for (Member member : roster.members()) {
      ahead += ledgers.of(member).forwardedCount();
      bytesAhead += ledgers.of(member).forwardedBytes();
    }
    WireWriter calls = new WireWriter();
    calls.writeByte(MessageType.CALLS);
    Ledger next;
    while (ahead++ < AHEAD && bytesAhead + calls.size() < BYTES_AHEAD && (next = next()) != null) {
      calls.writeRaw(next.forwardNext());
    }
    if (calls.size() > 1) {
      authority.hand(calls.toBytes());
    }
  }

  /** Takes the authority's verdict on one action. */
  public void rule(Write.Ruling ruling) {
    Member sender = roster.byNumber(ruling.member());
    if (sender != null && ruling.number() > ledgers.of(sender).applied()) {
      settle(ledgers.of(sender), ruling.number(), ruling.verdict());
    }
  }

  /** The verdict of that action waits until the database has that entry of the room's journal. */
  public void awaitEntry(Member sender, long action, long entry) {
    ledgers.of(sender).awaitEntry(action, entry);
  }

  /** The database has dealt with the entries up to there. */
  public void stored(long upTo, Set<Long> refused) {
    roster.members().forEach(member -> ledgers.of(member).stored(upTo, refused));
  }

  /** Which verdicts wait for the database, as a section of a snapshot. */
  public Stored awaitedEntries() {
    return new Stored() {
      @Override
      public void writeTo(WireWriter out, double now) {
        roster.people().forEach(member -> ledgers.of(member).writeAwaitedTo(out));
      }

      @Override
      public void readFrom(WireReader in, double now) {
        roster.people().forEach(member -> ledgers.of(member).readAwaitedFrom(in));
      }
    };
  }

  /** Writes the verdicts that a member's link lacks, up to a stamp. */
  public void writeVerdicts(
      FrameWriter frame, Member member, SentVerdicts sent, long highestStamp) {
    ledgers.of(member).writeVerdicts(frame, sent, highestStamp);
  }

  /** A new match has begun. */
  public void refuseAll() {
    for (Member member : roster.members()) {
      Ledger ledger = ledgers.of(member);
      if (ledger.hasPending()) {
        settle(ledger, ledger.lastTaken(), Verdict.MATCH_OVER);
      }
    }
  }

  /** The authority is another, or on another socket: it needs all that is unanswered. */
  public void recall() {
    roster.members().forEach(member -> ledgers.of(member).recall());
    mayForward = true;
  }

  public boolean hasPending() {
    return ledgersWithPending > 0;
  }

  public boolean hasPending(Member member) {
    return ledgers.of(member).hasPending();
  }

  /** False for a seat that was carried into a reopened room, until a page has joined in it. */
  public boolean hasHadPage(Member member) {
    return firstOfPage(member) > 0;
  }

  /** The number from which the member's page counts its actions. */
  public long firstOfPage(Member member) {
    return ledgers.of(member).firstOfPage();
  }

  /** Up to which of the member's actions no failover can lose a verdict. */
  public long safelyApplied(Member member) {
    return ledgers.of(member).safelyApplied(gate);
  }

  public long heapBytes() {
    return roster.sum(member -> ledgers.of(member).heapBytes());
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    if (!join.resume()) {
      ledgers.of(member).newPage();
    }
    if (authority.isHost(member)) {
      recall();
    }
  }

  /** A leaver's actions no longer hold the others up. */
  @Override
  public void left(Member member, double now) {
    ledgersWithPending -= hasPending(member) ? 1 : 0;
    mayForward = true;
  }

  /** The ledger whose waiting action came first. */
  private @Nullable Ledger next() {
    Ledger first = null;
    long firstArrival = Long.MAX_VALUE;
    for (Member member : roster.members()) {
      Ledger.Pending action = ledgers.of(member).nextToForward();
      if (action != null && action.arrival() < firstArrival) {
        first = ledgers.of(member);
        firstArrival = action.arrival();
      }
    }
    return first;
  }

  private void add(Ledger ledger, Ledger.Pending action) {
    boolean hadPending = ledger.hasPending();
    ledger.add(action);
    ledgersWithPending += hadPending ? 0 : 1;
    mayForward = true;
  }

  private void settle(Ledger ledger, long number, Verdict verdict) {
    boolean hadPending = ledger.hasPending();
    ledger.settle(number, verdict, gate.stamp());
    ledgersWithPending -= hadPending && !ledger.hasPending() ? 1 : 0;
    mayForward = true;
  }

  @Override
  public void writeTo(WireWriter out, Member member) {
    ledgers.of(member).writeTo(out);
  }

  @Override
  public void readFrom(WireReader in, Member member) {
    ledgers.of(member).readFrom(in);
  }
}
