package dev.roomhub.room.authority;

import dev.roomhub.protocol.binary.BinaryMessage.Acts;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One member's actions, from arrival to the verdict that the page has. Only what is settled goes
 * into a snapshot: the page sends the rest again.
 */
final class Ledger {
  /** An action that has no verdict yet. {@code arrival} is its place among all in the room. */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
  record Pending(long number, long arrival, byte[] call, int dataBytes) {}

  /** A verdict, which is not sent until its stamp passes the gate. */
  private record Answer(long number, Verdict verdict, long stamp) {}

  private final Deque<Pending> forwarded = new ArrayDeque<>(1);
  private final Deque<Pending> waiting = new ArrayDeque<>(1);
  private final Deque<Answer> answers = new ArrayDeque<>(1);
  private int forwardedBytes;
  private int dataBytes;
  private int allowance = 1;
  private long firstOfPage;
  private long lastTaken;
  private long applied;

  /** Data can take three times as many bytes on the wire as it counts for in JSON. */
  long heapBytes() {
    return 3L * dataBytes
        + (long) Cost.KEY * (waiting.size() + forwarded.size())
        + (long) Cost.ITEM * answers.size();
  }

  long applied() {
    return applied;
  }

  /** How far the authority may forget its verdicts: no failover can lose them from here. */
  long safelyApplied(OutputGate gate) {
    return answers.stream()
        .filter(answer -> !gate.passes(answer.stamp()))
        .mapToLong(answer -> answer.number() - 1)
        .findFirst()
        .orElse(applied);
  }

  long firstOfPage() {
    return firstOfPage;
  }

  long lastTaken() {
    return lastTaken;
  }

  boolean hasPending() {
    return !waiting.isEmpty() || !forwarded.isEmpty();
  }

  int forwardedCount() {
    return forwarded.size();
  }

  int forwardedBytes() {
    return forwardedBytes;
  }

  /**
   * A new page counts on from beyond anything that the old one can have sent. After a failover the
   * host may know of more of the old page's actions than this ledger does.
   */
  void newPage() {
    boolean isFirst = firstOfPage == 0;
    firstOfPage = isFirst ? 1 : Math.max(firstOfPage, lastTaken) + Limits.UNANSWERED_ACTIONS + 1;
    answers.clear();
    // The new page cannot know of what the old one left behind.
    allowance = hasPending() ? 2 : 1;
  }

  void add(Pending action) {
    if (waiting.size() + forwarded.size() >= allowance * Limits.UNANSWERED_ACTIONS
        || dataBytes + action.dataBytes() > allowance * Limits.UNANSWERED_ACTION_BYTES) {
      throw Acts.tooMany();
    }
    waiting.addLast(action);
    dataBytes += action.dataBytes();
    lastTaken = action.number();
  }

  @Nullable Pending nextToForward() {
    return waiting.peekFirst();
  }

  byte[] forwardNext() {
    Pending action = waiting.removeFirst();
    forwarded.addLast(action);
    forwardedBytes += action.call().length;
    return action.call();
  }

  /** What was forwarded has to go out again. */
  void recall() {
    while (!forwarded.isEmpty()) {
      waiting.addFirst(forwarded.removeLast());
    }
    forwardedBytes = 0;
  }

  /** Settles an action, and as refused all before it that are still open. */
  void settle(long number, Verdict verdict, long stamp) {
    while (!forwarded.isEmpty() && forwarded.getFirst().number() <= number) {
      forwardedBytes -= forwarded.getFirst().call().length;
      dataBytes -= forwarded.removeFirst().dataBytes();
    }
    while (!waiting.isEmpty() && waiting.getFirst().number() <= number) {
      dataBytes -= waiting.removeFirst().dataBytes();
    }
    applied = number;
    lastTaken = Math.max(lastTaken, number);
    if (number >= firstOfPage) {
      // A page with this many verdicts outstanding has had the oldest, or broke the limit.
      if (answers.size() == Limits.UNANSWERED_ACTIONS) {
        answers.removeFirst();
      }
      answers.addLast(new Answer(number, verdict, stamp));
    }
  }

  void forgetAnswersUpTo(long number) {
    while (!answers.isEmpty() && answers.getFirst().number() <= number) {
      answers.removeFirst();
    }
  }

  /** Writes the verdicts after {@code sent} up to a stamp, and returns the last number now sent. */
  long writeVerdicts(FrameWriter frame, long sent, long highestStamp) {
    long last = sent;
    if (!answers.isEmpty() && answers.getLast().number() > sent) {
      for (Answer answer : answers) {
        if (answer.number() > last && answer.stamp() <= highestStamp) {
          frame.verdict(answer.number(), answer.verdict());
          last = answer.number();
        }
      }
    }
    return last;
  }

  void writeTo(WireWriter out) {
    out.writeUint(firstOfPage);
    out.writeUint(applied);
    out.writeList(
        answers,
        answer -> {
          out.writeUint(answer.number());
          // A snapshot's base has only the first five verdicts.
          (answer.verdict() == Verdict.PROMISED ? Verdict.REFUSED : answer.verdict()).writeTo(out);
        });
  }

  void readFrom(WireReader in) {
    firstOfPage = in.readUint();
    applied = in.readUint();
    lastTaken = applied;
    answers.addAll(
        in.readList(() -> new Answer(in.readUint(), Verdict.read(in), OutputGate.NO_WAIT)));
  }
}
