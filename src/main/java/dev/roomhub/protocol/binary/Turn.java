package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;

/** What a room tells its referee at one time: messages such as a hosting page would get. */
public final class Turn {
  /** What the referee sends back: messages such as a hosting page would send. */
  public interface Answer {
    void text(String message);

    void binary(byte[] message);
  }

  private final WireWriter out = new WireWriter();

  public Turn(double now) {
    out.writeFloat(now);
  }

  public void add(String message) {
    out.writeFlag(true);
    out.writeString(message);
  }

  public void add(byte[] message) {
    out.writeFlag(false);
    out.writeBytes(message);
  }

  public void addUnlessEmpty(FrameWriter frame) {
    if (!frame.isEmpty()) {
      add(frame.toBytes());
    }
  }

  public byte[] toBytes() {
    return out.toBytes();
  }

  /** Passes an answer's messages on. Returns whether the referee wants a turn without news. */
  public static boolean read(byte[] answer, Answer messages) {
    WireReader in = WireReader.ofSnapshot(answer);
    boolean wantsTicks = in.readFlag();
    while (in.hasMore()) {
      if (in.readFlag()) {
        messages.text(in.readString());
      } else {
        messages.binary(in.readBytes());
      }
    }
    return wantsTicks;
  }
}
