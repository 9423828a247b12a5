package dev.roomhub.state;

/** What lists and objects share: values in a row. */
public abstract sealed class Container implements Value permits ListValue, ObjectValue {
  final Value[] values;
  private final int jsonBytes;

  /** Bytes of heap beyond those of its text; see {@link Cost}. */
  final int overhead;

  Container(Value[] values, int keyBytes) {
    this.values = values;
    int bytes = keyBytes + 1 + Math.max(1, values.length);
    int heap = Cost.CONTAINER + values.length * (keyBytes > 0 ? Cost.ITEM + Cost.KEY : Cost.ITEM);
    for (Value value : values) {
      if (value instanceof Container inner) {
        bytes += inner.jsonBytes;
        heap += inner.overhead;
      } else {
        bytes += value.jsonBytes();
      }
    }
    overhead = heap;
    jsonBytes = bytes;
  }

  public final int size() {
    return values.length;
  }

  public final Value valueAt(int index) {
    return values[index];
  }

  @Override
  public final int jsonBytes() {
    return jsonBytes;
  }

  /** Where one step of a path (a String key or an Integer index) leads, or -1. */
  abstract int indexOf(Object step);

  /** The same keys or length with other values. Takes the array over. */
  abstract Container withValues(Value[] newValues);
}
