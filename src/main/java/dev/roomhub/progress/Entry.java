package dev.roomhub.progress;

import dev.roomhub.state.ObjectValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes of a referee's that count together: all of one action, or one call from any other
 * callback. A room numbers its entries from 1.
 */
public record Entry(long number, List<ProfileChange> changes, List<Score> scores) {
  /**
   * The profiles that it changes, as it leaves them.
   *
   * @throws NotStored if any of its changes cannot be made
   */
  public Map<String, ObjectValue> applyTo(Function<String, ObjectValue> profileOf) {
    Map<String, ObjectValue> changed = new HashMap<>();
    for (ProfileChange change : changes) {
      ObjectValue before = changed.computeIfAbsent(change.person(), profileOf);
      changed.put(change.person(), change.applyTo(before));
    }
    return changed;
  }

  /** About what it takes as JSON. */
  public int bytes() {
    return changes.stream().mapToInt(ProfileChange::bytes).sum() + Score.BYTES * scores.size();
  }
}
