package dev.roomhub.protocol.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import dev.roomhub.state.Values;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CodecPropertiesTest {
  @Property(tries = 200, seed = "1")
  void aReaderFollowsAnyWritesHoweverTheyAreGrouped(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue state = ObjectValue.EMPTY;
    ObjectValue copy = state;
    DeltaEncoder encoder = DeltaEncoder.tracking(state);
    DeltaDecoder decoder = new DeltaDecoder();
    for (int frame = 0; frame < 100; frame++) {
      for (int writes = random.nextInt(4); writes > 0; writes--) {
        state = (ObjectValue) Values.randomPatch(random, 3).applyTo(state);
      }
      WireWriter out = new WireWriter();
      assertThat(encoder.write(out, state))
          .isEqualTo(!Values.asPagesList(state).equals(Values.asPagesList(copy)));
      copy = decoder.apply(new Delta(WireReader.ofMessage(out.toBytes())), copy);
      assertThat(copy).isEqualTo(state);
      assertThat(Values.asPagesList(copy)).isEqualTo(Values.asPagesList(state));
      assertThat(copy.jsonBytes()).isEqualTo(state.jsonBytes());
      if (random.nextInt(30) == 0) {
        encoder = DeltaEncoder.tracking(state);
      }
    }
  }

  @Property(tries = 300, seed = "2")
  void valuesSurviveJsonText(@ForAll long seed) {
    Value value = Values.randomValue(new Random(seed), 3);
    assertThat(Json.toValue(Json.parse(Json.toNode(value).toString()))).isEqualTo(value);
  }

  @Property(tries = 2000, seed = "3")
  void aDamagedDeltaGivesAnObjectOrARefusal(@ForAll long seed) {
    Random random = new Random(seed);
    ObjectValue before = (ObjectValue) Values.randomPatch(random, 3).applyTo(null);
    WireWriter out = new WireWriter();
    DeltaEncoder.tracking(before)
        .write(out, (ObjectValue) Values.randomPatch(random, 3).applyTo(before));
    byte[] bytes = out.toBytes();
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 9 : 256);
    try {
      assertThat(new DeltaDecoder().apply(new Delta(WireReader.ofMessage(bytes)), before))
          .isNotNull();
    } catch (Refusal refusal) {
      assertThat(refusal.code()).isIn(CloseCode.MALFORMED, CloseCode.LIMIT);
    }
  }

  @Example
  void pathNumbersStaySmallWhileThingsComeAndGoForEver() {
    DeltaEncoder encoder = DeltaEncoder.tracking(ObjectValue.EMPTY);
    int largest = 0;
    for (int frame = 0; frame < 20_000; frame++) {
      WireWriter out = new WireWriter();
      encoder.write(out, Values.object("{'t" + (100_000 + frame / 4) + "': {'x': " + frame + "}}"));
      largest = Math.max(largest, out.size());
    }
    assertThat(largest).isLessThan(32);
  }
}
