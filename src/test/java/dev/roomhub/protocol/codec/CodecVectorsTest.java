package dev.roomhub.protocol.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.io.File;
import java.io.IOException;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CodecVectorsTest {
  @TestFactory
  Stream<DynamicTest> values() throws IOException {
    return each(
        "values",
        vector -> {
          Value value = Json.toValue(vector.get("value"));
          assertThat(written(out -> out.writeValue(value))).isEqualTo(vector.get("hex").asText());
          assertThat(reader(vector).readValue()).isEqualTo(value);
        });
  }

  @TestFactory
  Stream<DynamicTest> streams() throws IOException {
    return each(
        "streams",
        vector -> {
          ObjectValue decoded = object(vector.get("start"));
          DeltaEncoder encoder = DeltaEncoder.tracking(decoded);
          DeltaDecoder decoder = new DeltaDecoder();
          for (JsonNode step : vector.get("steps")) {
            ObjectValue state = object(step.get("state"));
            assertThat(written(out -> encoder.write(out, state, false)))
                .isEqualTo(step.get("hex").asText());
            decoded = decoder.apply(new Delta(reader(step)), decoded);
            assertThat(decoded).isEqualTo(state);
            assertThat(Values.asPagesList(decoded)).isEqualTo(Values.asPagesList(state));
          }
        });
  }

  /** The hub passes on what it has decoded, whose untouched items have kept their identity. */
  @TestFactory
  Stream<DynamicTest> splices() throws IOException {
    return each(
        "splices",
        vector -> {
          ObjectValue before = object(vector.get("start"));
          DeltaEncoder encoder = DeltaEncoder.tracking(before);
          DeltaDecoder decoder = new DeltaDecoder();
          for (JsonNode step : vector.get("steps")) {
            ObjectValue state = decoder.apply(new Delta(reader(step)), before);
            assertThat(state).isEqualTo(object(step.get("state")));
            assertThat(written(out -> encoder.write(out, state)))
                .isEqualTo(step.get("hex").asText());
            before = state;
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> malformed() throws IOException {
    return each(
        "malformed",
        vector ->
            assertThatThrownBy(
                    () ->
                        new DeltaDecoder()
                            .apply(new Delta(reader(vector)), object(vector.get("state"))))
                .isInstanceOf(Refusal.class));
  }

  private static Stream<DynamicTest> each(String kind, Consumer<JsonNode> check)
      throws IOException {
    return Json.MAPPER
        .readTree(new File("src/test/vectors/codec.json"))
        .get(kind)
        .valueStream()
        .map(
            vector ->
                dynamicTest(
                    vector.path("name").asText(vector.toString()), () -> check.accept(vector)));
  }

  private static String written(Consumer<WireWriter> write) {
    WireWriter out = new WireWriter();
    write.accept(out);
    return HexFormat.of().formatHex(out.toBytes());
  }

  private static WireReader reader(JsonNode vector) {
    return WireReader.ofMessage(HexFormat.of().parseHex(vector.get("hex").asText()));
  }

  private static ObjectValue object(JsonNode node) {
    return (ObjectValue) Json.toValue(node);
  }
}
