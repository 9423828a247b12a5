package dev.roomhub.protocol.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Values;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ProfileWriteTest {
  @Property(tries = 5000, seed = "1")
  void aWriteIsReadAsSentAndADamagedOneGivesAWriteOrARefusal(@ForAll long seed) {
    Random random = new Random(seed);
    List<ObjectValue> patches =
        Stream.generate(() -> (ObjectValue) Values.randomPatch(random, 3).applyTo(null))
            .limit(random.nextInt(4))
            .toList();
    ProfileWrite write = new ProfileWrite(random.nextInt(1 << 20), patches);
    WireWriter out = new WireWriter();
    out.writeByte(MessageType.PROFILE);
    out.writeUint(write.id());
    patches.forEach(out::writeValue);
    byte[] bytes = out.toBytes();
    assertThat(ProfileWrite.parse(bytes)).isEqualTo(write);

    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 9 : 256);
    try {
      assertThat(ProfileWrite.parse(bytes).id()).isEqualTo(MessageType.requestId(bytes));
    } catch (Refusal refusal) {
      assertThat(refusal.code()).isIn(CloseCode.MALFORMED, CloseCode.LIMIT);
    }
  }
}
