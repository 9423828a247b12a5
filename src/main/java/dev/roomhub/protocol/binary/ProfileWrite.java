package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.List;

/** A page's merge patches to its own profile. It ends at the gateway, and no room reads it. */
public record ProfileWrite(long id, List<ObjectValue> patches) {
  private static final int MOST_PATCHES = 8192;

  /**
   * Reads a message, type byte included.
   *
   * @throws Refusal when it is malformed or too large
   */
  public static ProfileWrite parse(byte[] message) {
    WireReader in = WireReader.ofMessage(message);
    in.readByte();
    long id = in.readUint();
    List<ObjectValue> patches = new ArrayList<>();
    long bytes = 0;
    while (in.hasMore()) {
      ObjectValue patch = in.readObject();
      patches.add(patch);
      bytes += patch.jsonBytes();
      if (patches.size() > MOST_PATCHES || bytes > Limits.STATE_BYTES) {
        throw Refusal.overLimit("a write to a profile has at most 8,192 patches, of 512 KB in all");
      }
    }
    return new ProfileWrite(id, patches);
  }
}
