package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Delta;
import dev.roomhub.protocol.codec.DeltaDecoder;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.state.ObjectValue;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;

/** Reads the binary messages of one socket with the hub's own codec. */
public final class PageReader {
  public record Call(int member, long number) {}

  /** Is told what the messages hold. */
  public interface Listener {
    /** The shared state is member {@link FrameWriter#SHARED}. */
    void sample(int member, ObjectValue tree);

    void verdict(long number, Verdict verdict);

    void call(Call call);

    void pong(double roomClock);
  }

  private static final class Stream {
    final DeltaDecoder decoder = new DeltaDecoder();
    ObjectValue tree = ObjectValue.EMPTY;
  }

  private final Map<Integer, Stream> streams = new HashMap<>();
  private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
  private final Listener listener;

  public PageReader(Listener listener) {
    this.listener = listener;
  }

  public void read(byte[] message) {
    parts.write(message, 1, message.length - 1);
    if (message[0] == MessageType.PART) {
      return;
    }
    WireReader in = WireReader.ofMessage(parts.toByteArray());
    parts.reset();
    if (message[0] == MessageType.COPY) {
      streams.clear();
    }
    while (in.hasMore()) {
      if (message[0] == MessageType.CALLS) {
        listener.call(new Call(in.readSmall(), in.readUint()));
        in.readString();
        in.readValue();
      } else if (message[0] == MessageType.PONG) {
        in.readUint();
        listener.pong(in.readTime());
      } else {
        readSection(in, in.readByte());
      }
    }
  }

  private void readSection(WireReader in, int tag) {
    switch (tag >= Section.PLAYER ? tag & ~Section.FLAGS : tag) {
      case Section.TIME -> in.readTime();
      case Section.VERDICT -> listener.verdict(in.readUint(), Verdict.read(in));
      case Section.PLAYER -> readSample(in, tag, in.readSmall());
      case Section.SHARED -> readSample(in, tag, FrameWriter.SHARED);
      default -> throw Refusal.malformed("section " + tag + ", which no simulated page writes");
    }
  }

  private void readSample(WireReader in, int tag, int member) {
    in.readInt();
    if ((tag & Section.SNAP) != 0) {
      in.readValue();
    }
    Stream stream = streams.computeIfAbsent(member, any -> new Stream());
    stream.tree = stream.decoder.apply(new Delta(in), stream.tree);
    if ((tag & Section.READY) != 0) {
      listener.sample(member, stream.tree);
    }
  }
}
