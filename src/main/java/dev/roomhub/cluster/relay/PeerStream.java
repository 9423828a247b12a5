package dev.roomhub.cluster.relay;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The numbered batches between this node and one other. The event bus neither resends nor bounds
 * its queue, so this notices loss and limits what is under way. Nothing is ever repaired: a break
 * starts a new session, upon which both nodes give up the sockets between them.
 */
final class PeerStream {
  /** What a received header means for the sockets between the two nodes. */
  enum Arrival {
    IN_ORDER,
    /** From before a batch that was already read. */
    STALE,
    /** The other node gave the sockets up. */
    RESTARTED,
    /** Batches were lost, and the other node does not know. */
    GAP
  }

  private final String self;
  private final Function<Buffer, Future<?>> wire;
  private final LongSupplier sessions;
  private final Supplier<Load> load;
  private final long maxUnsentBytes;

  private @Nullable Batch open;
  private long session;
  private long nextOut;
  private long unsentBytes;
  private long theirSession;
  private long nextIn;

  /**
   * @param wire completes once the bytes have left this process, or never will
   * @param sessions gives ever higher numbers above 0
   */
  PeerStream(
      String self,
      Function<Buffer, Future<?>> wire,
      LongSupplier sessions,
      Supplier<Load> load,
      long maxUnsentBytes) {
    this.self = self;
    this.wire = wire;
    this.sessions = sessions;
    this.load = load;
    this.maxUnsentBytes = maxUnsentBytes;
    session = sessions.getAsLong();
  }

  /** The batch that the next flush sends. */
  Batch batch() {
    if (open == null) {
      open = new Batch(new Batch.Header(self, session, nextOut++, load.get()));
    }
    return open;
  }

  boolean congested() {
    return unsentBytes > maxUnsentBytes;
  }

  /** Returns false if the batch was dropped, because too much is under way already. */
  boolean flush() {
    if (open == null) {
      return true;
    }
    Buffer bytes = open.bytes();
    open = null;
    if (congested()) {
      return false;
    }
    int length = bytes.length();
    unsentBytes += length;
    wire.apply(bytes).onComplete(either -> unsentBytes -= length);
    return true;
  }

  void restart() {
    open = null;
    session = sessions.getAsLong();
    nextOut = 0;
  }

  Arrival arrive(Batch.Header header) {
    boolean sameSession = header.session() == theirSession;
    if (header.session() < theirSession || (sameSession && header.number() < nextIn)) {
      return Arrival.STALE;
    }
    boolean restarted = !sameSession && theirSession != 0;
    long expected = sameSession ? nextIn : 0;
    theirSession = header.session();
    nextIn = header.number() + 1;
    if (header.number() != expected) {
      return Arrival.GAP;
    }
    return restarted ? Arrival.RESTARTED : Arrival.IN_ORDER;
  }
}
