package dev.roomhub.gateway.socket;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;

/** Messages cut into parts and fragments at any places, and frames in any order. */
public final class InboxFuzzing implements Inbox.Receiver {
  private final List<byte[]> received = new ArrayList<>();
  private final Inbox inbox = new Inbox(this);

  private InboxFuzzing() {}

  public static void assemble(FuzzedDataProvider data) {
    InboxFuzzing page = new InboxFuzzing();
    Buffer whole = Buffer.buffer().appendByte((byte) 1);
    for (int partsLeft = data.consumeInt(0, 8); partsLeft >= 0; partsLeft--) {
      byte[] payload = data.consumeBytes(data.consumeInt(0, 32));
      whole.appendBytes(payload);
      Buffer part = Buffer.buffer().appendByte((byte) (partsLeft > 0 ? 0 : 1)).appendBytes(payload);
      int cut = data.consumeInt(0, part.length());
      page.inbox.accept(WebSocketFrame.binaryFrame(part.getBuffer(0, cut), false), 0);
      page.inbox.accept(
          WebSocketFrame.continuationFrame(part.getBuffer(cut, part.length()), true), 0);
    }
    assertThat(page.received).containsExactly(whole.getBytes());
    while (data.remainingBytes() > 0) {
      page.inbox.accept(anyFrame(data), 0);
    }
  }

  private static WebSocketFrame anyFrame(FuzzedDataProvider data) {
    Buffer bytes = Buffer.buffer(data.consumeBytes(data.consumeInt(0, 32)));
    return switch (data.consumeInt(0, 3)) {
      case 0 -> WebSocketFrame.binaryFrame(bytes, data.consumeBoolean());
      case 1 -> WebSocketFrame.continuationFrame(bytes, data.consumeBoolean());
      case 2 -> WebSocketFrame.textFrame(bytes.toString(), data.consumeBoolean());
      default -> WebSocketFrame.pingFrame(bytes);
    };
  }

  @Override
  public void text(String message) {}

  @Override
  public void binary(byte[] message) {
    assertThat(message[0]).isNotZero();
    received.add(message);
  }
}
