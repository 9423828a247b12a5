package dev.roomhub.state;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object, in the order in which its keys were added. */
public final class ObjectValue extends Container {
  public static final ObjectValue EMPTY = of(Map.of());

  private final Keys keys;

  private ObjectValue(Keys keys, Value[] values) {
    super(values, keys.jsonBytes);
    this.keys = keys;
  }

  public static ObjectValue of(Map<String, ? extends Value> entries) {
    return new ObjectValue(
        Keys.of(entries.keySet().toArray(String[]::new)), entries.values().toArray(Value[]::new));
  }

  public String keyAt(int index) {
    return keys.names[index];
  }

  public @Nullable Value get(String key) {
    int index = keys.indexOf(key);
    return index < 0 ? null : values[index];
  }

  public double number(String key, double otherwise) {
    return get(key) instanceof Num number ? number.value() : otherwise;
  }

  public @Nullable String text(String key) {
    return get(key) instanceof Text text ? text.value() : null;
  }

  /** A quick test: true only if both have the same keys in the same order. */
  public boolean sharesKeysWith(ObjectValue other) {
    return keys == other.keys;
  }

  /** A copy to edit. */
  public Map<String, Value> toMap() {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      entries.put(keys.names[i], values[i]);
    }
    return entries;
  }

  @Override
  public int indexOf(Object step) {
    return step instanceof String key ? keys.indexOf(key) : -1;
  }

  /** The same, and quick if the key is at {@code guess}. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  public int indexOf(String key, int guess) {
    return guess < values.length && keys.names[guess] == key ? guess : keys.indexOf(key);
  }

  /**
   * With {@code newValues} in place of its own, less those at the {@code removed} positions, and
   * with the {@code added} entries last.
   */
  ObjectValue edited(Value[] newValues, BitSet removed, Map<String, Value> added) {
    Keys newKeys = keys.edited(removed, added.keySet());
    Value[] all = new Value[newKeys.names.length];
    int next = 0;
    for (int i = 0; i < newValues.length; i++) {
      if (!removed.get(i)) {
        all[next++] = newValues[i];
      }
    }
    for (Value value : added.values()) {
      all[next++] = value;
    }
    return new ObjectValue(newKeys, all);
  }

  @Override
  ObjectValue withValues(Value[] newValues) {
    return new ObjectValue(keys, newValues);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ObjectValue object && toMap().equals(object.toMap());
  }

  @Override
  public int hashCode() {
    return toMap().hashCode();
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
