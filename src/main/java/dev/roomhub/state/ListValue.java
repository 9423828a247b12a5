package dev.roomhub.state;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON list. */
public final class ListValue extends Container {
  /** A few bytes made it from a list that it need not resemble; see {@link Cost#steps}. */
  final boolean isSpliced;

  private ListValue(Value[] values, boolean isSpliced) {
    super(values, 0);
    this.isSpliced = isSpliced;
  }

  public static ListValue of(List<Value> items) {
    return new ListValue(items.toArray(Value[]::new), false);
  }

  /** The items from {@code start} up to {@code end}. */
  public ListValue slice(int start, int end) {
    return new ListValue(Arrays.copyOfRange(values, start, end), false);
  }

  /** In one pass, however many the cuts are. */
  ListValue spliced(List<Patch.Splice.Cut> cuts) {
    int size = values.length;
    int next = 0;
    for (Patch.Splice.Cut cut : cuts) {
      if (cut.index() < next || cut.removed() > values.length - cut.index()) {
        throw new PatchMismatch("a splice out of order or beyond its list");
      }
      next = cut.index() + cut.removed();
      size += cut.added().size() - cut.removed();
    }
    Value[] items = new Value[size];
    int from = 0;
    int to = 0;
    for (Patch.Splice.Cut cut : cuts) {
      System.arraycopy(values, from, items, to, cut.index() - from);
      to += cut.index() - from;
      System.arraycopy(cut.added().values, 0, items, to, cut.added().size());
      to += cut.added().size();
      from = cut.index() + cut.removed();
    }
    System.arraycopy(values, from, items, to, values.length - from);
    return new ListValue(items, true);
  }

  @Override
  int indexOf(Object step) {
    return step instanceof Integer index && index < values.length ? index : -1;
  }

  @Override
  ListValue withValues(Value[] newValues) {
    return new ListValue(newValues, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ListValue list && Arrays.equals(values, list.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
