package dev.roomhub.protocol.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Value;

/** What one declared field of a player may hold. */
public sealed interface FieldRule {
  Value initial();

  /** The nearest allowed value, which is the given one itself when that is allowed. */
  Value conform(Value value);

  /** The rule as text that is the same on every node and in every release. */
  String canonical();

  /** Numbers wrap by {@code turn}, or are only clamped when that is 0. */
  record Range(double lo, double hi, double turn) implements FieldRule {
    /** A whole turn in radians or in degrees, if an angle's range is that wide. */
    private static double turnOf(double span) {
      if (Math.abs(span - 2 * Math.PI) <= 0.02) {
        return 2 * Math.PI;
      }
      return Math.abs(span - 360) <= 1 ? 360 : 0;
    }

    @Override
    public Value initial() {
      return new Value.Num(clamp(0));
    }

    @Override
    public Value conform(Value value) {
      if (!(value instanceof Value.Num number)) {
        throw wrongType();
      }
      double given = number.value();
      if (given >= lo && given <= hi) {
        return value;
      }
      return new Value.Num(
          clamp(turn > 0 ? given - turn * Math.floor((given - lo) / turn) : given));
    }

    @Override
    public String canonical() {
      return "[" + Double.toHexString(lo + 0.0) + "," + Double.toHexString(hi + 0.0) + "]";
    }

    private double clamp(double number) {
      return Math.max(lo, Math.min(hi, number));
    }
  }

  record Flag() implements FieldRule {
    @Override
    public String canonical() {
      return "[flag]";
    }

    @Override
    public Value initial() {
      return Value.Constant.FALSE;
    }

    @Override
    public Value conform(Value value) {
      if (value != Value.Constant.TRUE && value != Value.Constant.FALSE) {
        throw wrongType();
      }
      return value;
    }
  }

  record Text(int maxLength) implements FieldRule {
    @Override
    public String canonical() {
      return "[text " + maxLength + "]";
    }

    @Override
    public Value initial() {
      return new Value.Text("");
    }

    @Override
    public Value conform(Value value) {
      if (!(value instanceof Value.Text given)) {
        throw wrongType();
      }
      String text = given.value();
      return text.codePointCount(0, text.length()) <= maxLength
          ? value
          : new Value.Text(text.substring(0, text.offsetByCodePoints(0, maxLength)));
    }
  }

  static FieldRule parse(String name, JsonNode rule) {
    if (rule.isObject()) {
      return new Text(new JsonFields(rule).integer("text", 0, 1000, 0));
    }
    if (rule.asText().equals("boolean")) {
      return new Flag();
    }
    if (rule.asText().equals("number")) {
      return new Range(-Double.MAX_VALUE, Double.MAX_VALUE, 0);
    }
    double lo = rule.path(0).isNumber() ? rule.path(0).asDouble() : Double.NaN;
    double hi = rule.path(1).isNumber() ? rule.path(1).asDouble() : Double.NaN;
    if (rule.size() != 2 || !Double.isFinite(lo) || !Double.isFinite(hi) || lo > hi) {
      throw JsonFields.wrong("a player field", "[lo, hi], number, boolean or {text}");
    }
    boolean isAngle = name.equals("angle") || name.equals("rot");
    return new Range(lo, hi, isAngle ? Range.turnOf(hi - lo) : 0);
  }

  private static Refusal wrongType() {
    return Refusal.malformed("a player field of another type than was declared");
  }
}
