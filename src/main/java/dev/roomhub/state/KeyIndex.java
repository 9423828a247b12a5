package dev.roomhub.state;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the position of a key among many. Hashing them all anew would be most of the cost of adding
 * or removing one, so versions share a table from key to slot, and each has its own from slot to
 * position.
 */
final class KeyIndex {
  /**
   * The shared table is made anew once this many bytes of keys have come or gone for each that it
   * began with. That bounds the later slots, and what is kept of keys that have gone.
   */
  private static final double EDITED_BYTES_FOR_A_KEY = 0.125;

  private final Map<String, Integer> sharedSlots;
  private final Map<String, Integer> laterSlots;

  /** -1 for a key that has gone. */
  private final int[] positions;

  private final int bytesLeft;

  private KeyIndex(
      Map<String, Integer> sharedSlots,
      Map<String, Integer> laterSlots,
      int[] positions,
      int bytesLeft) {
    this.sharedSlots = sharedSlots;
    this.laterSlots = laterSlots;
    this.positions = positions;
    this.bytesLeft = bytesLeft;
  }

  static KeyIndex of(String[] names) {
    Map<String, Integer> slots = new HashMap<>(names.length * 2);
    int[] positions = new int[names.length];
    for (int i = 0; i < names.length; i++) {
      slots.put(names[i], i);
      positions[i] = i;
    }
    return new KeyIndex(slots, Map.of(), positions, (int) (names.length * EDITED_BYTES_FOR_A_KEY));
  }

  /** -1 when it is not there. */
  int positionOf(String name) {
    Integer slot = laterSlots.get(name);
    slot = slot == null ? sharedSlots.get(name) : slot;
    return slot == null ? -1 : positions[slot];
  }

  /**
   * For {@code names}, which are the keys that stay and then the new ones.
   *
   * @param moves each old key's new position, or -1
   */
  KeyIndex edited(String[] names, int[] moves, int kept, int editedBytes) {
    int added = names.length - kept;
    int left = bytesLeft - editedBytes;
    if (left < 0) {
      return of(names);
    }
    Map<String, Integer> later = added == 0 ? laterSlots : new HashMap<>(laterSlots);
    int[] moved = Arrays.copyOf(positions, positions.length + added);
    for (int slot = 0; kept < moves.length && slot < positions.length; slot++) {
      moved[slot] = positions[slot] < 0 ? -1 : moves[positions[slot]];
    }
    for (int i = 0; i < added; i++) {
      later.put(names[kept + i], positions.length + i);
      moved[positions.length + i] = kept + i;
    }
    return new KeyIndex(sharedSlots, later, moved, left);
  }
}
