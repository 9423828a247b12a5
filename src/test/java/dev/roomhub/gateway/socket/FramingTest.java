package dev.roomhub.gateway.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.binary.MessageType;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.vertx.core.buffer.Buffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest {
  private final EmbeddedChannel page =
      new EmbeddedChannel(new WebSocket13FrameDecoder(false, false, 1 << 20));

  private List<byte[]> payloads() {
    List<byte[]> payloads = new ArrayList<>();
    for (WebSocketFrame frame = page.readInbound(); frame != null; frame = page.readInbound()) {
      payloads.add(ByteBufUtil.getBytes(frame.content()));
      frame.release();
    }
    return payloads;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 125, 126, 4097, 4098, 8193, 600_000})
  void whatIsCutComesTogetherAgain(int length) {
    byte[] message = new byte[length];
    new Random(length).nextBytes(message);
    message[0] = MessageType.COPY;
    List<byte[]> whole = new ArrayList<>();
    Inbox inbox =
        new Inbox(
            new Inbox.Receiver() {
              @Override
              public void text(String text) {
                throw new AssertionError(text);
              }

              @Override
              public void binary(byte[] bytes) {
                whole.add(bytes);
              }
            });

    page.writeInbound(Framing.binary(message));
    for (byte[] payload : payloads()) {
      assertThat(payload.length).isLessThanOrEqualTo(4097);
      inbox.accept(io.vertx.core.http.WebSocketFrame.binaryFrame(Buffer.buffer(payload), true), 0);
    }

    assertThat(whole).containsExactly(message);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 62, 63, 32_767, 32_768})
  void textOfAnyLengthIsOneFrame(int characters) {
    String text = "é".repeat(characters);

    page.writeInbound(Framing.text(text));

    assertThat(payloads()).containsExactly(text.getBytes(StandardCharsets.UTF_8));
  }

  @Test
  void aCloseReasonIsCutBetweenCharacters() {
    assertThat(Framing.closeReason("a".repeat(123))).hasSize(123);
    assertThat(Framing.closeReason("🎲".repeat(40))).isEqualTo("🎲".repeat(30));
  }
}
