package dev.roomhub.gateway.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.binary.MessageType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Turns messages into WebSocket frames. A server's frames are not masked, so the same bytes serve
 * every reader, and are made once.
 */
public final class Framing {
  /** Larger binary messages are cut, so that a page on a slow link keeps hearing from the hub. */
  static final int PART_BYTES = 4096;

  private static final int FINAL_TEXT = 0x81;
  private static final int FINAL_BINARY = 0x82;
  private static final int FINAL_PING = 0x89;
  private static final int MAX_HEADER_BYTES = 10;
  private static final int MAX_REASON_BYTES = 123;

  private Framing() {}

  public static ByteBuf text(String message) {
    byte[] bytes = message.getBytes(UTF_8);
    return header(allocate(MAX_HEADER_BYTES + bytes.length), FINAL_TEXT, bytes.length)
        .writeBytes(bytes);
  }

  public static ByteBuf binary(byte[] message) {
    ByteBuf out = allocate(message.length + MAX_HEADER_BYTES * (1 + message.length / PART_BYTES));
    int at = 1;
    for (; message.length - at > PART_BYTES; at += PART_BYTES) {
      header(out, FINAL_BINARY, 1 + PART_BYTES)
          .writeByte(MessageType.PART)
          .writeBytes(message, at, PART_BYTES);
    }
    int rest = message.length - at;
    return header(out, FINAL_BINARY, 1 + rest).writeByte(message[0]).writeBytes(message, at, rest);
  }

  static boolean isText(ByteBuf frames) {
    return frames.getUnsignedByte(frames.readerIndex()) == FINAL_TEXT;
  }

  public static ByteBuf ping() {
    return header(allocate(2), FINAL_PING, 0);
  }

  /** Cuts a reason, between characters, to what a close frame can hold. */
  static String closeReason(String reason) {
    ByteBuffer fitting = ByteBuffer.allocate(MAX_REASON_BYTES);
    CharBuffer text = CharBuffer.wrap(reason);
    UTF_8.newEncoder().encode(text, fitting, true);
    return reason.substring(0, text.position());
  }

  private static ByteBuf header(ByteBuf out, int first, int length) {
    out.writeByte(first);
    if (length < 126) {
      return out.writeByte(length);
    }
    return length <= 0xFFFF
        ? out.writeByte(126).writeShort(length)
        : out.writeByte(127).writeLong(length);
  }

  private static ByteBuf allocate(int bytes) {
    return PooledByteBufAllocator.DEFAULT.directBuffer(bytes);
  }
}
