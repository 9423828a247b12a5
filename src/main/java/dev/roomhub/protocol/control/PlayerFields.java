package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Keys;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The fields that a game declares for each player, or for a player's input. */
public final class PlayerFields {
  /** No game can declare it. Under it a page says up to when it has heard the rules' setPlayer. */
  private static final String HEARD = "set";

  private static final FieldRule TIME = new FieldRule.Range(0, Double.MAX_VALUE, 0);
  private static final Set<String> TAKEN =
      Set.of("id", "name", "color", "team", "seat", "away", "near", "set", "secret", "__proto__");

  private final Map<String, FieldRule> rules = new TreeMap<>();
  private final ObjectValue initial;

  PlayerFields(JsonNode declared) {
    if (declared.size() > Limits.PLAYER_FIELDS) {
      throw Refusal.overLimit("a player has at most " + Limits.PLAYER_FIELDS + " fields");
    }
    for (Map.Entry<String, JsonNode> field : declared.properties()) {
      String name = Keys.shared(field.getKey());
      if (name.isEmpty() || name.length() > 32 || TAKEN.contains(name)) {
        throw JsonFields.wrong("a player field's name", "1 to 32 characters and not taken");
      }
      rules.put(name, FieldRule.parse(name, field.getValue()));
    }
    Map<String, Value> values = new LinkedHashMap<>();
    rules.forEach((name, rule) -> values.put(name, rule.initial()));
    initial = ObjectValue.of(values);
  }

  public ObjectValue initial() {
    return initial;
  }

  /** All the declared fields, each within its rule. */
  @SuppressWarnings("ReferenceEquality") // A rule returns the very value when it allows it.
  public ObjectValue conform(ObjectValue fields) {
    boolean conforms = fields.size() == rules.size() + (fields.get(HEARD) == null ? 0 : 1);
    for (int i = 0; conforms && i < fields.size(); i++) {
      conforms = rule(fields.keyAt(i)).conform(fields.valueAt(i)) == fields.valueAt(i);
    }
    if (conforms) {
      return fields;
    }
    Map<String, Value> values = initial.toMap();
    fields.toMap().forEach((name, value) -> values.put(name, rule(name).conform(value)));
    return ObjectValue.of(values);
  }

  /** The same for values in the order of their names. */
  public ListValue conform(ListValue values) {
    if (values.size() != rules.size()) {
      throw Refusal.malformed("an input with other fields than were declared");
    }
    List<Value> conformed = new ArrayList<>(rules.size());
    for (FieldRule rule : rules.values()) {
      conformed.add(rule.conform(values.valueAt(conformed.size())));
    }
    return ListValue.of(conformed);
  }

  /** Whether that is an object of declared fields, some or all, each within its rule. */
  @SuppressWarnings("ReferenceEquality")
  public boolean allows(Value value) {
    if (!(value instanceof ObjectValue fields)) {
      return false;
    }
    for (int i = 0; i < fields.size(); i++) {
      FieldRule rule = rules.get(fields.keyAt(i));
      if (rule == null || rule.conform(fields.valueAt(i)) != fields.valueAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Writes a player's values without their names, in the order of those. */
  public void writeValues(WireWriter out, ObjectValue fields) {
    for (String name : rules.keySet()) {
      out.writeValue(Objects.requireNonNull(fields.get(name)));
    }
  }

  /** In the order in which their values are sent. */
  public Iterable<String> names() {
    return rules.keySet();
  }

  /** A bit for each field whose values differ, in the order of the {@link #names}. */
  public long differences(ObjectValue one, ObjectValue other) {
    long bits = 0;
    long bit = 1;
    for (String name : rules.keySet()) {
      bits |= Objects.equals(one.get(name), other.get(name)) ? 0 : bit;
      bit <<= 1;
    }
    return bits;
  }

  public FieldRule rule(String name) {
    FieldRule rule = name.equals(HEARD) ? TIME : rules.get(name);
    if (rule == null) {
      throw Refusal.malformed("a player field that was not declared");
    }
    return rule;
  }

  /** The same for the same rules, in whatever order they were written. */
  String canonical() {
    StringBuilder text = new StringBuilder();
    rules.forEach((name, rule) -> text.append(name.length()).append(name).append(rule.canonical()));
    return text.toString();
  }
}
