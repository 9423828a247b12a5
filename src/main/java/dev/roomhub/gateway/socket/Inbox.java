package dev.roomhub.gateway.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.MessageType;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.WebSocketFrame;
import org.jspecify.annotations.Nullable;

/**
 * Puts a page's messages together, first from WebSocket fragments and then from parts, and holds it
 * to the limits of one socket. Anything over them is a {@link Refusal}.
 */
public final class Inbox {
  public static final int MAX_MESSAGE_BYTES = 64 * 1024;

  private static final int MAX_ASSEMBLED_BYTES = 2 * 1024 * 1024;
  private static final int MESSAGES_A_SECOND = 2000;
  private static final int BYTES_A_SECOND = 4 * 1024 * 1024;

  /** Vert.x answers each ping, whether or not the page reads the answers. */
  private static final int PINGS_A_SECOND = 5;

  public interface Receiver {
    void text(String message);

    void binary(byte[] message);
  }

  private final Receiver receiver;
  private final TokenBucket messages;
  private final TokenBucket bytes;
  private final TokenBucket pings;
  private @Nullable Buffer fragments;
  private boolean fragmentsAreText;

  /** A place for the type, then the payloads so far. */
  private @Nullable Buffer parts;

  public Inbox(Receiver receiver) {
    this.receiver = receiver;
    messages = new TokenBucket(MESSAGES_A_SECOND, 2 * MESSAGES_A_SECOND);
    bytes = new TokenBucket(BYTES_A_SECOND, 2 * BYTES_A_SECOND);
    pings = new TokenBucket(PINGS_A_SECOND, 2 * PINGS_A_SECOND);
  }

  /** What it holds of messages that are not complete. A buffer doubles as it grows. */
  public long heapBytes() {
    return 2L
        * ((parts == null ? 0 : parts.length()) + (fragments == null ? 0 : fragments.length()));
  }

  public void clear() {
    parts = null;
    fragments = null;
  }

  public static Refusal tooLarge() {
    return Refusal.overLimit("64 KB in one WebSocket message");
  }

  public void accept(WebSocketFrame frame, double now) {
    Buffer data = frame.binaryData();
    if (!messages.take(1, now)) {
      throw Refusal.overLimit("2,000 messages a second");
    }
    if (!bytes.take(data.length(), now)) {
      throw Refusal.overLimit("4 MB a second");
    }
    if (frame.isPing() && !pings.take(1, now)) {
      throw Refusal.overLimit("5 WebSocket pings a second");
    }
    if (frame.isBinary() || frame.isText()) {
      if (frame.isFinal()) {
        message(data, frame.isText());
      } else {
        fragments = Buffer.buffer().appendBuffer(data);
        fragmentsAreText = frame.isText();
      }
    } else if (frame.isContinuation() && fragments != null) {
      Buffer whole = fragments.appendBuffer(data);
      if (whole.length() > MAX_MESSAGE_BYTES) {
        throw tooLarge();
      }
      if (frame.isFinal()) {
        fragments = null;
        message(whole, fragmentsAreText);
      }
    }
  }

  private void message(Buffer data, boolean text) {
    if (text) {
      receiver.text(data.toString(UTF_8));
      return;
    }
    if (data.length() == 0) {
      throw Refusal.malformed("it is empty");
    }
    byte type = data.getByte(0);
    if (parts == null && type != MessageType.PART) {
      receiver.binary(data.getBytes());
      return;
    }
    Buffer whole = parts == null ? Buffer.buffer().appendByte(type) : parts;
    if (whole.length() + data.length() - 1 > MAX_ASSEMBLED_BYTES) {
      throw Refusal.overLimit("2 MB in one message");
    }
    whole.appendBuffer(data, 1, data.length() - 1);
    if (type == MessageType.PART) {
      parts = whole;
    } else {
      parts = null;
      receiver.binary(whole.setByte(0, type).getBytes());
    }
  }
}
