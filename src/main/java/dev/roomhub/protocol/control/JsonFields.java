package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a page's JSON object, and names the one that is wrong. */
record JsonFields(JsonNode node) {
  private static final long SAFE_INTEGER = (1L << 53) - 1;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

  JsonFields {
    if (!node.isObject()) {
      throw Refusal.malformed("another value where an object belongs");
    }
  }

  boolean has(String name) {
    return node.hasNonNull(name);
  }

  boolean flag(String name) {
    return flag(name, false);
  }

  boolean flag(String name, boolean otherwise) {
    if (has(name) && !node.path(name).isBoolean()) {
      throw wrong(name, "true or false");
    }
    return has(name) ? node.path(name).asBoolean() : otherwise;
  }

  double number(String name, double lo, double hi) {
    JsonNode value = node.path(name);
    if (has(name) && !(value.isNumber() && value.asDouble() >= lo && value.asDouble() <= hi)) {
      throw wrong(name, "a number from " + (long) lo + " to " + (long) hi);
    }
    return value.asDouble();
  }

  /** A whole number from 0 up; 0 when it is left out. */
  long count(String name) {
    return whole(name, 0, SAFE_INTEGER);
  }

  int integer(String name, int lo, int hi, int otherwise) {
    return has(name) ? (int) whole(name, lo, hi) : otherwise;
  }

  /** Empty when it is left out. */
  JsonNode object(String name) {
    return has(name) ? new JsonFields(node.path(name)).node() : Json.MAPPER.createObjectNode();
  }

  /** The same as a value. */
  ObjectValue values(String name) {
    return (ObjectValue) Json.toValue(object(name));
  }

  /** Any text; empty when it is left out. */
  String text(String name) {
    if (has(name) && !node.path(name).isTextual()) {
      throw wrong(name, "text");
    }
    return has(name) ? node.path(name).asText() : "";
  }

  /** Printable text of up to 64 characters that names something. */
  String label(String name, int shortest) {
    String text = text(name);
    int length = text.codePointCount(0, text.length());
    if (length < shortest || length > 64 || UNPRINTABLE.matcher(text).find()) {
      throw wrong(name, shortest + " to 64 printable characters");
    }
    return text;
  }

  @Nullable String optionalLabel(String name) {
    return has(name) ? label(name, 1) : null;
  }

  private long whole(String name, long lo, long hi) {
    double value = number(name, (double) lo, (double) hi);
    if (value != Math.rint(value)) {
      throw wrong(name, "a whole number");
    }
    return (long) value;
  }

  static Refusal wrong(String name, String expected) {
    return Refusal.malformed(name + " must be " + expected);
  }
}
