package dev.roomhub.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values and patches for tests, written as JSON with single quotes or drawn at random. */
public final class Values {
  private static final String[] KEYS = {"a", "b", "c", "x", "y", "0", "12", "012"};

  private Values() {}

  public static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  public static ObjectValue object(String text) {
    return (ObjectValue) Json.toValue(json(text));
  }

  public static ObjectValue merge(ObjectValue state, String patch) {
    return (ObjectValue) patch(json(patch)).applyTo(state);
  }

  /** The value as text, with each object's keys in the order in which a page lists them. */
  public static String asPagesList(Value value) {
    if (value instanceof ObjectValue object) {
      return object.toMap().entrySet().stream()
          .sorted(Comparator.comparingLong(entry -> rank(entry.getKey())))
          .map(entry -> entry.getKey() + "=" + asPagesList(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof ListValue list) {
      return IntStream.range(0, list.size())
          .mapToObj(index -> asPagesList(list.valueAt(index)))
          .toList()
          .toString();
    }
    return value.toString();
  }

  private static long rank(String key) {
    return Keys.isIndex(key) ? Long.parseLong(key) : Long.MAX_VALUE;
  }

  /** A patch as a game's author writes it. */
  public static Patch patch(JsonNode node) {
    if (node.isNull()) {
      return new Patch.Remove();
    }
    if (node.has("$replace") || !node.isObject()) {
      return new Patch.Set(Json.toValue(node.isObject() ? node.get("$replace") : node));
    }
    Map<String, Patch> changes = new LinkedHashMap<>();
    node.properties().forEach(entry -> changes.put(entry.getKey(), patch(entry.getValue())));
    return new Patch.Merge(changes);
  }

  /** Few keys, so that patches keep meeting what earlier ones left. */
  public static Patch randomPatch(Random random, int depth) {
    Map<String, Patch> changes = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      int kind = random.nextInt(10);
      Patch change = kind == 0 ? new Patch.Remove() : new Patch.Set(randomValue(random, depth));
      changes.put(key(random), kind > 5 && depth > 0 ? randomPatch(random, depth - 1) : change);
    }
    return new Patch.Merge(changes);
  }

  public static Value randomValue(Random random, int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 7)) {
      case 0 -> random.nextBoolean() ? Value.Constant.TRUE : Value.Constant.FALSE;
      case 1 -> new Value.Text(key(random) + "é😀");
      case 2 -> new Value.Num(random.nextDouble() * Math.pow(10, random.nextInt(40) - 20));
      case 3, 4 -> new Value.Num(random.nextInt(5) - 2);
      case 5, 6 -> new Value.Num(random.nextInt(-1_000_000, 1_000_000) / 1000.0);
      case 7 -> ListValue.of(Stream.generate(() -> item(random, depth)).limit(2).toList());
      default -> randomPatch(random, depth - 1).applyTo(null);
    };
  }

  private static Value item(Random random, int depth) {
    return random.nextInt(5) == 0 ? Value.Constant.NULL : randomValue(random, depth - 1);
  }

  private static String key(Random random) {
    return KEYS[random.nextInt(KEYS.length)];
  }
}
