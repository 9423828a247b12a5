package dev.roomhub.protocol.control;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.roomhub.state.Value;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldRuleTest {
  /** The page is held to the same cases in motion.test.ts. */
  @ParameterizedTest
  @CsvSource({
    "angle, -180, 180, 190, -170",
    "angle, -180, 180, 180, 180",
    "rot, 0, 360, -10, 350",
    "rot, 0, 360, 725, 5",
    "rot, 0, 359, 361, 1",
    "rot, 0, 6.28, -1, 5.283185307179586",
    "angle, 0, 90, 100, 90",
    "x, 0, 360, 370, 360"
  })
  void anglesWrapWhenTheirRangeIsAWholeTurn(
      String name, double lo, double hi, double given, double kept) {
    FieldRule rule = FieldRule.parse(name, JsonNodeFactory.instance.arrayNode().add(lo).add(hi));
    assertEquals(new Value.Num(kept), rule.conform(new Value.Num(given)));
  }
}
