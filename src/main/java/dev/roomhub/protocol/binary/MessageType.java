package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.codec.WireReader;

/** The first byte of a binary message. */
public final class MessageType {
  public static final byte PART = 0;
  public static final byte WRITE = 1;
  public static final byte ACTS = 2;
  public static final byte SAVE = 3;
  public static final byte FRAME = 4;
  public static final byte COPY = 5;
  public static final byte CALLS = 6;
  public static final byte PING = 7;
  public static final byte PONG = 8;
  public static final byte AIMED_ACTS = 9;
  public static final byte INPUTS = 10;
  public static final byte PROFILE = 11;

  private MessageType() {}

  public static boolean isSave(byte[] message) {
    return message[0] == SAVE;
  }

  public static boolean isProfile(byte[] message) {
    return message[0] == PROFILE;
  }

  /** For refusing a save or a profile without the cost of decoding it. */
  public static long requestId(byte[] message) {
    WireReader in = WireReader.ofMessage(message);
    in.readByte();
    return in.readUint();
  }

  public static boolean isFrameOrCopy(byte[] message) {
    return message[0] == FRAME || message[0] == COPY;
  }
}
