package dev.roomhub.room.limits;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.binary.Write;
import java.util.function.LongSupplier;

/**
 * A room's share of the node's memory. It reserves a little more than it holds and counts messages
 * off against that, so the room is measured once a second and not for each message.
 */
public final class RoomMemory {
  /** A tree's last version is kept for the next frame, and checkpoints hold it as bytes. */
  public static final int COPIES = 2;

  private static final long ROOM_BYTES = 8 * 1024;
  private static final long SPARE_BYTES = 8 * 1024;
  private static final long MODEST_BYTES = 4 * 1024;

  private final LongSupplier contents;
  private final MemoryBudget.Account account;
  private final MemoryBudget.Account outside;
  private final LongSupplier outsideBytes;
  private final MemoryBudget budget;
  private Runnable endBacklog = () -> {};
  private long estimate;

  /**
   * {@code contents} measures the heap that the room's parts hold. {@code outsideBytes} is what it
   * takes in another process, which counts for the node but not as the room's size.
   */
  public RoomMemory(MemoryBudget budget, LongSupplier contents, LongSupplier outsideBytes) {
    this.outsideBytes = outsideBytes;
    outside = budget.open();
    this.budget = budget;
    this.contents = contents;
    account = budget.open();
  }

  /** What the room held when it was last measured, and all that has come in since. */
  long estimate() {
    return estimate;
  }

  /** Makes room for values of that many bytes of heap; false when the node cannot. */
  public boolean grow(long bytes) {
    if (estimate + COPIES * bytes > account.held()) {
      estimate = measure();
      long needed = estimate + COPIES * bytes;
      if (!account.resize(withSpare(needed)) && !account.resize(Math.max(needed, account.held()))) {
        return false;
      }
    }
    estimate += COPIES * bytes;
    return true;
  }

  /** The same for a message. Moving and acting go on in a room that may not grow any more. */
  public boolean takes(BinaryMessage message, long bytes) {
    if (grow(bytes)) {
      return true;
    }
    boolean modest = bytes <= MODEST_BYTES && !(message instanceof Write write && write.adds());
    return modest && account.stretch(estimate + SPARE_BYTES) && grow(bytes);
  }

  /** Gives back what the room no longer holds. */
  public void review() {
    outside.set(outsideBytes.getAsLong());
    estimate = measure();
    account.set(Math.max(estimate, Math.min(account.held(), withSpare(estimate))));
  }

  /** The room has ended and its rules have stopped, but it stays for the database. */
  public void becomeBacklog() {
    outside.set(0);
    account.set(measure());
    endBacklog = budget.addBacklog(account.held());
  }

  public void release() {
    endBacklog.run();
    endBacklog = () -> {};
    account.set(0);
    outside.set(0);
  }

  private static long withSpare(long bytes) {
    return bytes + bytes / 8 + SPARE_BYTES;
  }

  private long measure() {
    return ROOM_BYTES + contents.getAsLong();
  }
}
