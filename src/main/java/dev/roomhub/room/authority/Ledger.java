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
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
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

  /**
   * A page has only so many actions unanswered, so a verdict that this many have passed goes out.
   */
  private static final int MOST_OVERTAKERS = Limits.UNANSWERED_ACTIONS / 2;

  /** By action, the entry of the journal for which its verdict waits. */
  private final NavigableMap<Long, Long> awaitedEntries = new TreeMap<>();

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
    awaitedEntries.clear();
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
    while (!awaitedEntries.isEmpty()
        && number - awaitedEntries.firstKey() - awaitedEntries.size() >= MOST_OVERTAKERS) {
      awaitedEntries.pollFirstEntry();
    }
  }

  void awaitEntry(long action, long entry) {
    if (action >= firstOfPage) {
      awaitedEntries.put(action, entry);
    }
  }

  /** The database has dealt with the entries up to there. */
  void stored(long upTo, Set<Long> refused) {
    Set<Long> undone = new HashSet<>();
    while (!awaitedEntries.isEmpty() && awaitedEntries.firstEntry().getValue() <= upTo) {
      Map.Entry<Long, Long> done = awaitedEntries.pollFirstEntry();
      if (refused.contains(done.getValue())) {
        undone.add(done.getKey());
      }
    }
    for (int left = undone.isEmpty() ? 0 : answers.size(); left > 0; left--) {
      Answer answer = answers.removeFirst();
      answers.addLast(
          undone.contains(answer.number())
              ? new Answer(answer.number(), Verdict.NOT_STORED, answer.stamp())
              : answer);
    }
  }

  void forgetAnswersUpTo(long number) {
    while (!answers.isEmpty() && answers.getFirst().number() <= number) {
      answers.removeFirst();
    }
  }

  /** Writes the verdicts that a link lacks, up to a stamp. */
  void writeVerdicts(FrameWriter frame, SentVerdicts sent, long highestStamp) {
    if (answers.isEmpty() || !sent.lacks(answers.getLast().number())) {
      return;
    }
    for (Answer answer : answers) {
      long number = answer.number();
      if (answer.stamp() <= highestStamp && !awaitedEntries.containsKey(number)) {
        sent.write(frame, number, answer.verdict(), awaitedEntries.lowerKey(number) != null);
      }
    }
  }

  void writeAwaitedTo(WireWriter out) {
    out.writeList(
        awaitedEntries.entrySet(),
        each -> {
          out.writeUint(each.getKey());
          out.writeUint(each.getValue());
        });
  }

  void readAwaitedFrom(WireReader in) {
    for (int left = in.readSmall(); left > 0; left--) {
      awaitedEntries.put(in.readUint(), in.readUint());
    }
  }

  void writeTo(WireWriter out) {
    out.writeUint(firstOfPage);
    out.writeUint(applied);
    out.writeList(
        answers,
        answer -> {
          out.writeUint(answer.number());
          // A snapshot that an earlier release may read has only the first five verdicts.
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
