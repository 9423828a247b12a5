package dev.roomhub.state;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change to a value. */
public sealed interface Patch {
  /**
   * The merge. Null stands for a missing key, before and after.
   *
   * @throws PatchMismatch when the patch needs something that is not there
   */
  @Nullable Value applyTo(@Nullable Value old);

  record Remove() implements Patch {
    @Override
    public @Nullable Value applyTo(@Nullable Value old) {
      return null;
    }
  }

  record Set(Value value) implements Patch {
    @Override
    public Value applyTo(@Nullable Value old) {
      return value;
    }
  }

  /** Removes a key and sets it again, which puts it last. */
  record SetLast(Value value) implements Patch {
    @Override
    public Value applyTo(@Nullable Value old) {
      return value;
    }
  }

  /** Sets a number, and gives its path a short name for later changes. */
  record Track(int pathNumber, Value.Num value) implements Patch {
    @Override
    public Value applyTo(@Nullable Value old) {
      return value;
    }
  }

  record Merge(Map<String, Patch> changes) implements Patch {
    @Override
    public Value applyTo(@Nullable Value old) {
      if (changes.isEmpty() && old != null) {
        return old;
      }
      ObjectValue base = old instanceof ObjectValue object ? object : ObjectValue.EMPTY;
      return keepsKeys(base) ? patchValues(base, changes) : withNewKeys(base);
    }

    private boolean keepsKeys(ObjectValue base) {
      for (Map.Entry<String, Patch> change : changes.entrySet()) {
        Patch patch = change.getValue();
        if (patch instanceof Remove
            || patch instanceof SetLast
            || base.indexOf(change.getKey()) < 0) {
          return false;
        }
      }
      return true;
    }

    private Value withNewKeys(ObjectValue base) {
      Value[] values = base.values.clone();
      BitSet removed = new BitSet();
      Map<String, Value> added = new LinkedHashMap<>();
      changes.forEach(
          (key, patch) -> {
            int index = base.indexOf(key);
            Value value = patch.applyTo(index < 0 ? null : values[index]);
            if (index >= 0 && value != null && !(patch instanceof SetLast)) {
              values[index] = value;
              return;
            }
            if (index >= 0) {
              removed.set(index);
            }
            if (value != null) {
              added.put(key, value);
            }
          });
      return base.edited(values, removed, added);
    }
  }

  /** Changes items of a list that keeps its length. */
  record Items(Map<Integer, Patch> changes) implements Patch {
    @Override
    public ListValue applyTo(@Nullable Value old) {
      if (old instanceof ListValue list) {
        return changes.isEmpty() ? list : (ListValue) patchValues(list, changes);
      }
      throw new PatchMismatch("items of something that is not a list");
    }
  }

  /** Changes items of a list, then removes and adds some. Indexes are the old list's, rising. */
  record Splice(Items items, List<Cut> cuts) implements Patch {
    /** Puts {@code added} in place of that many items from {@code index} on. */
    public record Cut(int index, int removed, ListValue added) {}

    @Override
    public Value applyTo(@Nullable Value old) {
      return items.applyTo(old).spliced(cuts);
    }
  }

  private static Value patchValues(Container base, Map<?, Patch> changes) {
    Value[] values = base.values.clone();
    changes.forEach(
        (step, patch) -> {
          int index = base.indexOf(step);
          Value changed = index < 0 ? null : patch.applyTo(values[index]);
          if (changed == null) {
            throw new PatchMismatch("a change to a list's length by its items");
          }
          values[index] = changed;
        });
    return base.withValues(values);
  }
}
