package dev.roomhub.progress;

import dev.roomhub.state.ObjectValue;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One exchange between a refereed room and the database.
 *
 * <p>The entries above the last that was applied for this room are applied in order, each whole or
 * not at all. They have happened in the room, so they need no lease and are taken even when the
 * space is full. Then the leases are dealt with. A lease says which one room may spend from a
 * profile.
 *
 * @param room random, and the same wherever the room moves
 * @param epoch rises when the room moves. A lease that was taken under a later one stays.
 * @param leases what to do about each of these persons'
 * @param guests by user, whom to {@link ProgressStore#adopt} before all else
 */
public record Sync(
    String namespace,
    String room,
    long epoch,
    List<Entry> entries,
    Map<String, Lease> leases,
    Map<String, String> guests) {
  public enum Lease {
    TAKE_IF_FREE,
    /** The same, or else its holder is told that it is wanted. */
    ASK,
    /** The same, but taken from a holder that has had it for some seconds. */
    SEIZE,
    RELEASE
  }

  /**
   * What the database has once the transaction is on disk.
   *
   * @param applied the number of the room's last entry that has been dealt with, now or before
   * @param refused those of the given entries that were not stored, now or before
   * @param profiles as they are now, of each person in the leases and in the entries' changes
   * @param held those of them whose lease the room has now
   * @param full the space for saves is used up
   */
  public record Answer(
      long applied,
      Map<Long, NotStored.Reason> refused,
      Map<String, ObjectValue> profiles,
      Set<String> held,
      boolean full) {}
}
