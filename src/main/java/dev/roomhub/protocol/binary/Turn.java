package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import java.util.ArrayList;
import java.util.List;

/** What a room tells its referee at one time: messages such as a hosting page would get. */
public final class Turn {
  /**
   * What the referee sends back: messages such as a hosting page would send.
   *
   * @param wantsTicks it has work for the next frame, even without news
   * @param progress what no page could send: its writes to profiles and boards
   */
  public record Answer(
      boolean wantsTicks, List<String> texts, List<byte[]> binaries, List<String> progress) {
    private static final int BINARY = 0;
    private static final int TEXT = 1;

    public static Answer parse(byte[] bytes) {
      WireReader in = WireReader.ofSnapshot(bytes);
      Answer answer =
          new Answer(in.readFlag(), new ArrayList<>(0), new ArrayList<>(1), new ArrayList<>(0));
      while (in.hasMore()) {
        switch (in.readByte()) {
          case BINARY -> answer.binaries.add(in.readBytes());
          case TEXT -> answer.texts.add(in.readString());
          default -> answer.progress.add(in.readString());
        }
      }
      return answer;
    }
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
}
