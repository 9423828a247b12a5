package dev.roomhub.progress;

import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON Merge Patch (RFC 7396): objects merge, null deletes, and all else replaces. */
public final class MergePatch {
  private MergePatch() {}

  public static ObjectValue apply(ObjectValue target, ObjectValue patch) {
    Map<String, Value> fields = target.toMap();
    patch.toMap().forEach((key, value) -> fields.compute(key, (k, old) -> merged(old, value)));
    return ObjectValue.of(fields);
  }

  /**
   * Applies patches as a page does, for which {@code {}} only makes a key that is missing. Each
   * object is copied once however many patch it.
   */
  public static ObjectValue applyAsPage(ObjectValue target, List<ObjectValue> patches) {
    Map<String, Value> fields = target.toMap();
    Map<String, List<ObjectValue>> inner = new HashMap<>();
    for (ObjectValue patch : patches) {
      for (int i = 0; i < patch.size(); i++) {
        String key = patch.keyAt(i);
        Value value = patch.valueAt(i);
        if (value instanceof ObjectValue object) {
          fields.putIfAbsent(key, ObjectValue.EMPTY);
          if (object.size() > 0) {
            inner.computeIfAbsent(key, k -> new ArrayList<>()).add(object);
          }
        } else {
          fields.compute(key, (k, old) -> merged(old, value));
          inner.remove(key);
        }
      }
    }
    inner.forEach(
        (key, all) ->
            fields.put(
                key,
                applyAsPage(
                    fields.get(key) instanceof ObjectValue old ? old : ObjectValue.EMPTY, all)));
    return ObjectValue.of(fields);
  }

  /** The patch that turns {@code before} into {@code after}. */
  public static ObjectValue between(ObjectValue before, ObjectValue after) {
    Map<String, Value> patch = new LinkedHashMap<>();
    before.toMap().keySet().stream()
        .filter(key -> after.get(key) == null)
        .forEach(key -> patch.put(key, Value.Constant.NULL));
    for (Map.Entry<String, Value> field : after.toMap().entrySet()) {
      Value old = before.get(field.getKey());
      Value now = field.getValue();
      if (!now.equals(old)) {
        patch.put(
            field.getKey(),
            old instanceof ObjectValue from && now instanceof ObjectValue to
                ? between(from, to)
                : now);
      }
    }
    return ObjectValue.of(patch);
  }

  /** Null for a field that is not there. */
  static @Nullable Value merged(@Nullable Value old, Value patch) {
    if (patch instanceof ObjectValue fields) {
      return apply(old instanceof ObjectValue object ? object : ObjectValue.EMPTY, fields);
    }
    return patch == Value.Constant.NULL ? null : patch;
  }
}
