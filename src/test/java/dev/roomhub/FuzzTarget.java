package dev.roomhub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.roomhub.gateway.socket.InboxFuzzing;
import dev.roomhub.progress.MergePatch;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.ProfileWrite;
import dev.roomhub.protocol.codec.Delta;
import dev.roomhub.protocol.codec.DeltaDecoder;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.RoomFuzzing;
import dev.roomhub.state.ObjectValue;

/** What bin/fuzz hands to Jazzer. Any input must end in a result or a {@link Refusal}. */
public final class FuzzTarget {
  /** Joins that lack their end, so that the fuzzer's bytes reach the fields behind the checks. */
  private static final String[] OPENINGS = {
    "",
    "{\"t\":\"",
    "{\"t\":\"rooms\",\"spec\":{\"namespace\":\"a\",\"player\":{\"",
    "{\"t\":\"rooms\",\"spec\":{\"namespace\":\"a\",\"",
    "{\"t\":\"board\",\"spec\":{\"namespace\":\"a\"},\"person\":\"0123456789abcdef\",\"",
    "{\"t\":\"join\",\"protocol\":1,\"spec\":{\"namespace\":\"a\"},"
        + "\"person\":\"0123456789abcdef\",\"page\":\"01234567\",\""
  };

  private static final String[] ENDINGS = {"", "}", "\"}", "}}", "]}}}", "}}}"};

  private FuzzTarget() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) {
    int target = data.consumeInt(0, 4);
    if (target == 0) {
      RoomFuzzing.play(data);
      return;
    }
    try {
      switch (target) {
        case 1 -> control(data);
        case 2 -> deltas(data.consumeRemainingAsBytes());
        case 3 -> patches(data.consumeRemainingAsBytes());
        default -> InboxFuzzing.assemble(data);
      }
    } catch (Refusal refusal) {
      // It has to fit into a WebSocket's close frame.
      assertThat(refusal.reason().getBytes(UTF_8).length).isLessThanOrEqualTo(123);
    }
  }

  private static void control(FuzzedDataProvider data) {
    String opening = data.pickValue(OPENINGS);
    String ending = data.pickValue(ENDINGS);
    ControlMessage.parse(opening + new String(data.consumeRemainingAsBytes(), UTF_8) + ending);
  }

  /** Whatever a page may put into its profile has to come back out of the database's JSON. */
  private static void patches(byte[] message) {
    ObjectValue profile =
        MergePatch.applyAsPage(ObjectValue.EMPTY, ProfileWrite.parse(message).patches());
    try {
      assertThat(Json.toValue(Json.parse(Json.toNode(profile).toString()))).isEqualTo(profile);
    } catch (Refusal refusal) {
      throw new AssertionError("A stored profile cannot be read", refusal);
    }
  }

  /** Whatever the hub accepts, it must be able to pass on unchanged. */
  private static void deltas(byte[] bytes) {
    WireReader in = WireReader.ofMessage(bytes);
    DeltaDecoder hub = new DeltaDecoder();
    DeltaDecoder reader = new DeltaDecoder();
    DeltaEncoder encoder = DeltaEncoder.tracking(ObjectValue.EMPTY);
    ObjectValue written = ObjectValue.EMPTY;
    ObjectValue read = ObjectValue.EMPTY;
    while (in.hasMore()) {
      written = hub.apply(new Delta(in), written);
      WireWriter out = new WireWriter();
      encoder.write(out, written, bytes.length % 2 == 0);
      try {
        read = reader.apply(new Delta(WireReader.ofMessage(out.toBytes())), read);
      } catch (Refusal refusal) {
        throw new AssertionError("The hub's own delta is refused", refusal);
      }
      assertThat(read).isEqualTo(written);
    }
  }
}
