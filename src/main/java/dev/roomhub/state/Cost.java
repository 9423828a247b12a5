package dev.roomhub.state;

import org.jspecify.annotations.Nullable;

/** Rough figures for what values cost the hub, which their size as JSON says little about. */
public final class Cost {
  /** Bytes of heap for a list or an object, for each value in it, and for each key. */
  public static final int CONTAINER = 48;

  public static final int ITEM = 40;
  public static final int KEY = 100;

  /** Indexing a key anew takes about this many times as long as copying a value. */
  private static final int STEPS_FOR_A_KEY = 24;

  /** How many bytes of heap are encoded in a step. */
  public static final int BYTES_WRITTEN_IN_A_STEP = 16;

  private Cost() {}

  public static long heapBytes(Value value) {
    return 2L * value.jsonBytes() + (value instanceof Container tree ? tree.overhead : 0);
  }

  /** The steps that it took to make one tree from the other: the width of all that was copied. */
  @SuppressWarnings("ReferenceEquality") // What both trees share was not copied.
  public static long steps(@Nullable Value before, Value after) {
    if (before == after || !(before instanceof Container old && after instanceof Container made)) {
      return 0;
    }
    if (made instanceof ListValue list && list.isSpliced) {
      // Some reader may have to be sent all of it.
      return heapBytes(list) / BYTES_WRITTEN_IN_A_STEP;
    }
    long steps = made.size();
    if (old instanceof ObjectValue was
        && made instanceof ObjectValue object
        && !was.sharesKeysWith(object)) {
      steps += (long) STEPS_FOR_A_KEY * Math.max(was.size(), object.size());
      for (int i = 0, position = -1; i < object.size(); i++) {
        position = was.indexOf(object.keyAt(i), position + 1);
        steps += position < 0 ? 0 : steps(was.values[position], object.values[i]);
      }
    } else if (old.size() == made.size()) {
      for (int i = 0; i < made.size(); i++) {
        steps += steps(old.values[i], made.values[i]);
      }
    }
    return steps;
  }
}
