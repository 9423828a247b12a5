package dev.roomhub.room.membership;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.persistence.Stored;

/** Which game a room runs, as it is told to someone who brings the room's code to another. */
public final class AboutGame implements Stored {
  private final Spec spec;
  private About about;

  public AboutGame(Spec spec, About about) {
    this.spec = spec;
    this.about = about;
  }

  /** It goes ahead of a close as {@link CloseCode#MISMATCH}. */
  public String message() {
    return about.mismatch(spec);
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeString(about.title());
    out.writeString(about.link());
  }

  @Override
  public void readFrom(WireReader in, double now) {
    about = new About(in.readString(), in.readString());
  }
}
