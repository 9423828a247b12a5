package dev.roomhub.state;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * An object's keys, shared between its versions for as long as only its values change.
 *
 * <p>With many rooms, looking keys up is mostly waiting for memory. So short keys, and small sets
 * of them such as x and y, are also shared across the whole node, and are found by identity. The
 * two tables for that have a fixed size and need no lock: a lost entry only costs a copy.
 */
public final class Keys {
  private static final int SCANNED = 64;
  private static final long LAST_INDEX = (1L << 32) - 2;
  private static final int SHORT_KEY = 24;
  private static final int SMALL_SET_BYTES = 96;
  private static final @Nullable String[] RECENT_KEYS = new String[4096];
  private static final @Nullable Keys[] RECENT_SETS = new Keys[1024];

  final String[] names;
  final int jsonBytes;
  private final @Nullable KeyIndex index;

  private Keys(String[] names, int jsonBytes, @Nullable KeyIndex index) {
    this.names = names;
    this.jsonBytes = jsonBytes;
    this.index = index;
  }

  /** An equal string, which is the one that others use if they have lately. */
  public static String shared(String key) {
    if (key.length() > SHORT_KEY) {
      return key;
    }
    int slot = Math.floorMod(key.hashCode(), RECENT_KEYS.length);
    String recent = RECENT_KEYS[slot];
    if (recent != null && recent.equals(key)) {
      return recent;
    }
    RECENT_KEYS[slot] = key;
    return key;
  }

  /** Pages list such keys first and in rising order, so their place here means nothing. */
  public static boolean isIndex(String key) {
    int length = key.length();
    if (length == 0 || length > 10 || (length > 1 && key.charAt(0) == '0')) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (key.charAt(i) < '0' || key.charAt(i) > '9') {
        return false;
      }
    }
    return Long.parseLong(key) <= LAST_INDEX;
  }

  static Keys of(String[] names) {
    int slot = Math.floorMod(Arrays.hashCode(names), RECENT_SETS.length);
    Keys recent = RECENT_SETS[slot];
    if (recent != null && Arrays.equals(recent.names, names)) {
      return recent;
    }
    int bytes = 0;
    for (String name : names) {
      bytes += jsonBytesOf(name);
    }
    Keys keys = new Keys(names, bytes, names.length > SCANNED ? KeyIndex.of(names) : null);
    if (keys.jsonBytes <= SMALL_SET_BYTES) {
      RECENT_SETS[slot] = keys;
    }
    return keys;
  }

  private static int jsonBytesOf(String name) {
    return Value.Text.quotedBytes(name) + 1;
  }

  /** Without the keys at the {@code removed} positions, and with the {@code added} ones last. */
  Keys edited(BitSet removed, Collection<String> added) {
    String[] edited = new String[names.length - removed.cardinality() + added.size()];
    int[] moves = new int[names.length];
    int gone = 0;
    int come = 0;
    int kept = 0;
    for (int i = 0; i < names.length; i++) {
      if (removed.get(i)) {
        moves[i] = -1;
        gone += jsonBytesOf(names[i]);
      } else {
        moves[i] = kept;
        edited[kept++] = names[i];
      }
    }
    int next = kept;
    for (String name : added) {
      edited[next++] = name;
      come += jsonBytesOf(name);
    }
    return index == null || edited.length <= SCANNED
        ? of(edited)
        : new Keys(edited, jsonBytes - gone + come, index.edited(edited, moves, kept, gone + come));
  }

  /** -1 when it is not there. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  int indexOf(String name) {
    if (index != null) {
      return index.positionOf(name);
    }
    for (int i = 0; i < names.length; i++) {
      if (names[i] == name) {
        return i;
      }
    }
    return Arrays.asList(names).indexOf(name);
  }
}
