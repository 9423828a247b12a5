package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;

/** How an action ended. */
public enum Verdict {
  ACCEPTED(0),
  REFUSED(1),
  MATCH_OVER(2),
  WATCHER(3),
  NO_RULES(4),
  PROMISED(5),
  NOT_STORED(6);

  /** Added to one that overtakes a verdict which waits for the database. */
  private static final int EARLY = 128;

  private final int code;

  Verdict(int code) {
    this.code = code;
  }

  public void writeTo(WireWriter out) {
    out.writeByte(code);
  }

  void writeEarlyTo(WireWriter out) {
    out.writeByte(EARLY + code);
  }

  public static Verdict read(WireReader in) {
    int code = in.readByte();
    for (Verdict verdict : values()) {
      if (verdict.code == code) {
        return verdict;
      }
    }
    throw Refusal.malformed("an unknown verdict");
  }
}
