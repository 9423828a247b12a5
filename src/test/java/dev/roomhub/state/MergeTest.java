package dev.roomhub.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class MergeTest {
  @TestFactory
  Stream<DynamicTest> vectors() throws IOException {
    return Json.MAPPER
        .readTree(new File("src/test/vectors/merge.json"))
        .valueStream()
        .map(vector -> dynamicTest(vector.get("name").asText(), () -> check(vector)));
  }

  private static void check(JsonNode vector) {
    Value state = Json.toValue(vector.get("before"));
    for (JsonNode patch : vector.get("patches")) {
      state = Values.patch(patch).applyTo(state);
    }
    assertThat(state).isEqualTo(Json.toValue(vector.get("after")));
    assertThat(Values.asPagesList(state))
        .isEqualTo(Values.asPagesList(Json.toValue(vector.get("after"))));
  }

  @Test
  void sharesWhatAPatchDoesNotTouch() {
    ObjectValue before = Values.object("{'still': {'a': [1]}, 'moves': {'x': 1}}");
    ObjectValue after = Values.merge(before, "{'moves': {'x': 2}}");
    assertThat(after.get("still")).isSameAs(before.get("still"));
    assertThat(before).isEqualTo(Values.object("{'still': {'a': [1]}, 'moves': {'x': 1}}"));
  }

  @Test
  void aWideObjectKeepsItsOrderSizeAndIndexAsKeysComeAndGo() {
    Random random = new Random(20);
    Map<String, Value> model = new LinkedHashMap<>();
    IntStream.range(0, 1000).forEach(n -> model.put("k" + n, new Value.Num(n)));
    ObjectValue object = ObjectValue.of(model);
    for (int turn = 0; turn < 500; turn++) {
      Map<String, Patch> changes = new LinkedHashMap<>();
      for (int key : random.ints(0, 20).distinct().limit(2).toArray()) {
        String name = "k" + key * 70;
        Value value = new Value.Num(turn);
        Patch patch =
            List.<Patch>of(new Patch.Remove(), new Patch.SetLast(value), new Patch.Set(value))
                .get(random.nextInt(3));
        changes.put(name, patch);
        if (!(patch instanceof Patch.Set)) {
          model.remove(name);
        }
        model.compute(name, (same, old) -> patch.applyTo(old));
      }
      object = (ObjectValue) new Patch.Merge(changes).applyTo(object);
      assertThat(object.toString()).isEqualTo(model.toString());
      assertThat(object.jsonBytes()).isEqualTo(ObjectValue.of(model).jsonBytes());
      for (int key = 0; key < 1400; key += 35) {
        assertThat(object.get("k" + key)).isEqualTo(model.get("k" + key));
      }
    }
  }

  @Test
  void countsJsonBytesExactlyButForFractions() {
    String json = "{\"é😀\":[],\"b\":{},\"c\":[-120,0,true,false,null,\"\\n\\\"€\\u0001\",0.5]}";
    assertThat(Json.toValue(Json.parse(json)).jsonBytes())
        .isEqualTo(json.getBytes(StandardCharsets.UTF_8).length);
    assertThat(new Value.Num(Math.PI).jsonBytes()).isEqualTo(3);
  }
}
