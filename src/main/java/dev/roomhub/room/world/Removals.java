package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Who won each thing that was removed, so that a page which asks again, on any node, hears the
 * same. A removal takes effect only with a checkpoint: no page hears of one that a failover can
 * undo.
 */
public final class Removals implements Stored.Sized {
  private static final int FOR_A_SEAT = 16;

  /** A page gives its room up after this long without a link. */
  private static final double REMEMBER_MS = 360_000;

  /** A seat's usual hold, and the silence before it begins. */
  private static final double LATEST_ASK_MS = 45_000;

  /** {@code stored} is how a snapshot has it after the one before. */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Removal(int winner, double time, long stamp, byte[] stored) {}

  private final OutputGate gate;
  private final int most;
  private final Map<String, Removal> byId = new LinkedHashMap<>();
  private final Deque<String> waiting = new ArrayDeque<>(1);
  private double latestTime;
  private int bytesOfAll;
  private double forgottenUpTo = -LATEST_ASK_MS;

  public Removals(Spec spec, OutputGate gate) {
    most = FOR_A_SEAT * Math.max(spec.max(), Limits.DROP_IN_PLAYERS);
    this.gate = gate;
  }

  long heapBytes() {
    return (long) (Cost.KEY + 2 * Cost.ITEM) * byId.size();
  }

  /** Someone has won the thing, though that may not be final yet. */
  boolean isWon(String id) {
    return byId.containsKey(id);
  }

  /** The things that are won, but not for good. */
  Iterable<String> waiting() {
    return waiting;
  }

  boolean isFinal(String id) {
    return isWon(id) && gate.passes(stampOf(id));
  }

  /** Whether a thing that is not here can be won: not while it may be one that was forgotten. */
  boolean canWinUnknown(double now) {
    return now - forgottenUpTo >= LATEST_ASK_MS && waiting.size() < most;
  }

  /** {@code contested}: others may be asking too, so it waits for a checkpoint. */
  void add(String id, int winner, double now, boolean contested) {
    put(id, winner, now, contested ? gate.stamp() : OutputGate.NO_WAIT);
    if (contested) {
      waiting.addLast(id);
    }
    forgetOld(now);
  }

  private void put(String id, int winner, double time, long stamp) {
    WireWriter out = new WireWriter();
    write(out, id, winner, time, latestTime);
    latestTime = time;
    bytesOfAll += out.size();
    byId.put(id, new Removal(winner, time, stamp, out.toBytes()));
  }

  /** What has to pass the gate before anyone hears of the removal. */
  long stampOf(String id) {
    Removal removal = byId.get(id);
    return removal == null ? OutputGate.NO_WAIT : removal.stamp();
  }

  /** What to tell a member of a thing that has gone for good. */
  Gone outcomeFor(int member, String id) {
    Removal removal = byId.get(id);
    boolean won = removal != null && removal.winner() == member && isFinal(id);
    return won ? Gone.REMOVED_BY_YOU : Gone.REMOVED;
  }

  /** Passes on each contested thing, once, when its removal has become final. */
  void takeFinal(Consumer<String> ids) {
    while (!waiting.isEmpty() && gate.passes(stampOf(waiting.getFirst()))) {
      ids.accept(waiting.removeFirst());
    }
  }

  public void forgetOld(double now) {
    for (Iterator<Removal> oldest = byId.values().iterator(); oldest.hasNext(); oldest.remove()) {
      Removal removal = oldest.next();
      boolean isOld = byId.size() > most || now - removal.time() >= REMEMBER_MS;
      if (!isOld || !gate.passes(removal.stamp())) {
        return;
      }
      forgottenUpTo = removal.time();
      bytesOfAll -= removal.stored().length;
    }
  }

  /** Whatever was removed until now is unknown. */
  @Override
  public void assumeDefaults(double now) {
    clear();
    forgottenUpTo = now;
  }

  /** A new match has begun. */
  void clear() {
    byId.clear();
    bytesOfAll = 0;
    waiting.clear();
    forgottenUpTo = -LATEST_ASK_MS;
  }

  /** Times are in whole seconds after the one before, which keeps a long list small. */
  private static void write(WireWriter out, String id, int winner, double time, double before) {
    out.writeString(id);
    out.writeUint(winner);
    out.writeInt((long) Math.ceil(time / 1000) - (long) Math.ceil(before / 1000));
  }

  /** Up to the end of the oldest, which has none before it. */
  private void writeHead(WireWriter out) {
    out.writeFloat(forgottenUpTo);
    out.writeUint(byId.size());
    if (!byId.isEmpty()) {
      Map.Entry<String, Removal> oldest = byId.entrySet().iterator().next();
      write(out, oldest.getKey(), oldest.getValue().winner(), oldest.getValue().time(), 0);
    }
  }

  @Override
  public int storedBytes() {
    WireWriter head = new WireWriter();
    writeHead(head);
    int ofOldest = byId.isEmpty() ? 0 : byId.values().iterator().next().stored().length;
    return head.size() + bytesOfAll - ofOldest;
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    writeHead(out);
    if (byId.size() > 1) {
      out.writePieces(byId.values().stream().skip(1).map(Removal::stored).toList(), 0);
    }
  }

  @Override
  public void readFrom(WireReader in, double now) {
    forgottenUpTo = in.readFloat();
    double time = 0;
    for (int left = in.readSmall(); left > 0; left--) {
      String id = in.readString();
      int winner = in.readSmall();
      time += 1000.0 * (double) in.readInt();
      put(id, winner, time, OutputGate.NO_WAIT);
    }
  }
}
