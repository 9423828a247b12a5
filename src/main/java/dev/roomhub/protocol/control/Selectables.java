package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A game's settings, or its players' choices: named entries, each with the values it may have. */
public final class Selectables {
  /** The index of no value. */
  public static final int MISSING = -1;

  private static final int ENTRIES = 16;
  private static final int NAME_CHARACTERS = 32;
  private static final int DECLARED_BYTES = 4 * 1024;
  private static final double LARGEST = 1e9;

  /** Whole numbers from {@code lo} to {@code hi}, unless it has {@code options}. */
  private record Entry(List<Value> options, long lo, long hi) {
    boolean allows(Value value) {
      if (!options.isEmpty()) {
        return options.contains(value);
      }
      return value instanceof Value.Num number
          && number.value() == Math.rint(number.value())
          && number.value() >= lo
          && number.value() <= hi;
    }

    int indexOf(@Nullable Value value) {
      return options.isEmpty() && value instanceof Value.Num number
          ? (int) (number.value() - (double) lo)
          : value == null ? MISSING : options.indexOf(value);
    }

    /** It begins again after the last. */
    Value nth(int index) {
      return options.isEmpty()
          ? new Value.Num((double) (lo + index % (hi - lo + 1)))
          : options.get(index % options.size());
    }
  }

  private final Map<String, Entry> entries = new TreeMap<>();
  private final ObjectNode canonical = Json.MAPPER.createObjectNode();
  private final ObjectValue initial;

  Selectables(JsonNode declared) {
    if (declared.size() > ENTRIES || Json.toValue(declared).jsonBytes() > DECLARED_BYTES) {
      throw Refusal.overLimit("settings, and choices, are at most 16 entries in 4 KB");
    }
    Map<String, Value> values = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> named : declared.properties()) {
      String name = named.getKey();
      if (name.isEmpty() || name.length() > NAME_CHARACTERS || name.equals("__proto__")) {
        throw JsonFields.wrong("the name of a setting or choice", "1 to 32 characters");
      }
      JsonFields given = new JsonFields(named.getValue());
      Entry entry = entryOf(given);
      Value first =
          given.has("default") ? Json.toValue(given.node().path("default")) : entry.nth(0);
      if (!entry.allows(first)) {
        throw JsonFields.wrong("a default", "one of its entry's values");
      }
      entries.put(name, entry);
      values.put(name, first);
    }
    initial = ObjectValue.of(values);
    entries.forEach(
        (name, entry) -> {
          ObjectNode plain = canonical.putObject(name);
          if (entry.options.isEmpty()) {
            plain.putArray("range").add(entry.lo).add(entry.hi);
          } else {
            plain.set("options", Json.toNode(ListValue.of(entry.options)));
          }
          plain.set("default", Json.toNode(Objects.requireNonNull(values.get(name))));
        });
  }

  private static Entry entryOf(JsonFields given) {
    if (given.has("range")) {
      JsonNode range = given.node().path("range");
      if (range.size() != 2
          || !isWhole(range.path(0))
          || !isWhole(range.path(1))
          || range.path(0).asLong() > range.path(1).asLong()) {
        throw JsonFields.wrong("a range", "[lo, hi] in whole numbers of up to 9 digits");
      }
      return new Entry(List.of(), range.path(0).asLong(), range.path(1).asLong());
    }
    if (!given.has("options")) {
      return new Entry(List.of(Value.Constant.FALSE, Value.Constant.TRUE), 0, 0);
    }
    JsonNode options = given.node().path("options");
    if (!options.isArray()
        || options.isEmpty()
        || options.valueStream().anyMatch(each -> each.isContainerNode() || each.isNull())) {
      throw JsonFields.wrong("options", "a list of texts or numbers");
    }
    return new Entry(options.valueStream().map(Json::toValue).toList(), 0, 0);
  }

  private static boolean isWhole(JsonNode number) {
    return number.canConvertToExactIntegral() && Math.abs(number.asDouble()) <= LARGEST;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public ObjectValue initial() {
    return initial;
  }

  /** Values that differ from one {@code index} to the next, as far as the entries have any. */
  public ObjectValue variant(int index) {
    Map<String, Value> values = initial.toMap();
    entries.forEach((name, entry) -> values.put(name, entry.nth(index)));
    return ObjectValue.of(values);
  }

  /** For each entry, which of its values these have, or {@link #MISSING}. */
  public List<Integer> indexesOf(ObjectValue values) {
    return entries.entrySet().stream()
        .map(each -> each.getValue().indexOf(values.get(each.getKey())))
        .toList();
  }

  /** The reverse, where none is missing. */
  public ObjectValue valuesAt(List<Integer> indexes) {
    Map<String, Value> values = new LinkedHashMap<>();
    entries.forEach((name, entry) -> values.put(name, entry.nth(indexes.get(values.size()))));
    return ObjectValue.of(values);
  }

  /** Whether all of the patch is declared. */
  public boolean allows(ObjectValue patch) {
    return patch.toMap().entrySet().stream()
        .allMatch(each -> allows(each.getKey(), each.getValue()));
  }

  /** The values with as much of the patch as is declared. */
  public ObjectValue patched(ObjectValue values, ObjectValue patch) {
    Map<String, Value> next = values.toMap();
    patch
        .toMap()
        .forEach(
            (name, value) ->
                next.computeIfPresent(name, (key, old) -> allows(name, value) ? value : old));
    return ObjectValue.of(next);
  }

  private boolean allows(String name, Value value) {
    Entry entry = entries.get(name);
    return entry != null && entry.allows(value);
  }

  /** The same for the same entries, however they were written. Nobody changes it. */
  ObjectNode canonical() {
    return canonical;
  }
}
