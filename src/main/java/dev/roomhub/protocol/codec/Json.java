package dev.roomhub.protocol.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON text, and values to and from it. */
public final class Json {
  public static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  // Keys come from clients, so they stay out of any table that outlives a message.
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(Limits.NESTING)
                          .maxNameLength(Limits.SAVE_BYTES)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Json() {}

  /** A control message of that type, to fill in. */
  public static ObjectNode message(String type) {
    return NODES.objectNode().put("t", type);
  }

  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException notJson) {
      throw Refusal.malformed("text that is not JSON");
    }
  }

  public static Value toValue(JsonNode node) {
    if (node.isObject()) {
      Map<String, Value> entries = new LinkedHashMap<>();
      node.properties().forEach(entry -> entries.put(entry.getKey(), toValue(entry.getValue())));
      return ObjectValue.of(entries);
    }
    if (node.isArray()) {
      return ListValue.of(node.valueStream().map(Json::toValue).toList());
    }
    if (node.isNumber()) {
      return new Value.Num(node.doubleValue());
    }
    if (node.isBoolean()) {
      return node.booleanValue() ? Value.Constant.TRUE : Value.Constant.FALSE;
    }
    return node.isTextual() ? new Value.Text(node.textValue()) : Value.Constant.NULL;
  }

  public static JsonNode toNode(Value value) {
    if (value instanceof ObjectValue object) {
      ObjectNode node = NODES.objectNode();
      object.toMap().forEach((key, entry) -> node.set(key, toNode(entry)));
      return node;
    }
    if (value instanceof ListValue list) {
      ArrayNode node = NODES.arrayNode();
      for (int i = 0; i < list.size(); i++) {
        node.add(toNode(list.valueAt(i)));
      }
      return node;
    }
    if (value instanceof Value.Num number) {
      long whole = (long) number.value();
      boolean isWhole = (double) whole == number.value() && Math.abs(number.value()) < 0x1p53;
      return isWhole ? NODES.numberNode(whole) : NODES.numberNode(number.value());
    }
    if (value instanceof Value.Text text) {
      return NODES.textNode(text.value());
    }
    return value == Value.Constant.NULL
        ? NODES.nullNode()
        : NODES.booleanNode(value == Value.Constant.TRUE);
  }
}
