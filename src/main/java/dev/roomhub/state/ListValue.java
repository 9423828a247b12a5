package dev.roomhub.state;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON list. */
public final class ListValue extends Container {
  private ListValue(Value[] values) {
    super(values, 0);
  }

  public static ListValue of(List<Value> items) {
    return new ListValue(items.toArray(Value[]::new));
  }

  @Override
  int indexOf(Object step) {
    return step instanceof Integer index && index < values.length ? index : -1;
  }

  @Override
  ListValue withValues(Value[] newValues) {
    return new ListValue(newValues);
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
