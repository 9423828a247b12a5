package dev.roomhub.progress;

import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a referee did to a profile. It is applied to the profile as the database then has it, which
 * another room may have added to. So a field that is no longer as the referee saw it gets the
 * difference: a number changes by as much, and a list gets the same new items. What is taken away
 * has to be still there.
 *
 * @param before the {@link MergePatch} that would undo it, which holds what the referee saw
 * @param strict no difference can be trusted, so each field has to be as the referee saw it
 */
public record ProfileChange(String person, ObjectValue before, ObjectValue patch, boolean strict) {
  /**
   * The profile with this change.
   *
   * @throws NotStored if it conflicts, or makes the profile too large
   */
  public ObjectValue applyTo(ObjectValue profile) {
    ObjectValue after = rebase(profile, before, patch);
    if (after.jsonBytes() > Limits.PROFILE_BYTES) {
      throw new NotStored(NotStored.Reason.TOO_LARGE);
    }
    return after;
  }

  public ProfileChange ifUnchanged() {
    return new ProfileChange(person, before, patch, true);
  }

  /** Whether it may be a purchase: it lowers a number, removes something or clears a flag. */
  public boolean takesAway() {
    return takesAway(before, patch);
  }

  int bytes() {
    return before.jsonBytes() + patch.jsonBytes();
  }

  private ObjectValue rebase(ObjectValue stored, ObjectValue seen, ObjectValue wanted) {
    Map<String, Value> fields = stored.toMap();
    wanted
        .toMap()
        .forEach((key, want) -> fields.compute(key, (k, now) -> rebase(now, at(seen, key), want)));
    return ObjectValue.of(fields);
  }

  private @Nullable Value rebase(@Nullable Value now, @Nullable Value seen, Value want) {
    if (want instanceof ObjectValue fields && isObjectOrAbsent(seen) && isObjectOrAbsent(now)) {
      return rebase(objectOf(now), objectOf(seen), fields);
    }
    if (Objects.equals(now, seen)) {
      return MergePatch.merged(now, want);
    }
    boolean isCount = want instanceof Value.Num && isNumberOrAbsent(seen) && isNumberOrAbsent(now);
    boolean isCovered = isCount && numberOf(now) >= numberOf(seen);
    if (strict || (takesAway(seen, want) && !isCovered)) {
      throw new NotStored(NotStored.Reason.CONFLICT);
    }
    if (isCount) {
      double sum = numberOf(now) + (numberOf(want) - numberOf(seen));
      return Double.isFinite(sum) ? new Value.Num(sum) : want;
    }
    if (want instanceof ListValue longer && !(seen instanceof ObjectValue)) {
      List<Value> items = new ArrayList<>(itemsOf(now));
      items.addAll(itemsOf(longer).subList(itemsOf(seen).size(), longer.size()));
      return ListValue.of(items);
    }
    return MergePatch.merged(null, want);
  }

  private static boolean takesAway(@Nullable Value seen, Value want) {
    if (want instanceof ObjectValue fields && isObjectOrAbsent(seen)) {
      return fields.toMap().entrySet().stream()
          .anyMatch(field -> takesAway(at(objectOf(seen), field.getKey()), field.getValue()));
    }
    if (want instanceof Value.Num && isNumberOrAbsent(seen)) {
      return numberOf(want) < numberOf(seen);
    }
    if (want instanceof ListValue list && seen instanceof ListValue start) {
      return list.size() < start.size() || !list.slice(0, start.size()).equals(start);
    }
    boolean isRelabelled = want instanceof Value.Text && seen instanceof Value.Text;
    return seen != null && !isRelabelled && seen != Value.Constant.FALSE;
  }

  private static @Nullable Value at(ObjectValue seen, String key) {
    Value value = seen.get(key);
    return value == Value.Constant.NULL ? null : value;
  }

  private static boolean isObjectOrAbsent(@Nullable Value value) {
    return value == null || value instanceof ObjectValue;
  }

  private static boolean isNumberOrAbsent(@Nullable Value value) {
    return value == null || value instanceof Value.Num;
  }

  private static ObjectValue objectOf(@Nullable Value value) {
    return value instanceof ObjectValue object ? object : ObjectValue.EMPTY;
  }

  private static double numberOf(@Nullable Value value) {
    return value instanceof Value.Num number ? number.value() : 0;
  }

  private static List<Value> itemsOf(@Nullable Value value) {
    return value instanceof ListValue list
        ? IntStream.range(0, list.size()).mapToObj(list::valueAt).toList()
        : List.of();
  }
}
