package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.binary.BinaryMessage.Named;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.PlayerFields;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;

/** Writes the sections of a frame, of a full copy, or of the part that is one reader's alone. */
public final class FrameWriter {
  /** Stands for the shared state where a member's number would be. */
  public static final int SHARED = 0;

  /** The same for what the rules keep of each player. */
  public static final int PAWNS = -1;

  /** Why a thing is gone. */
  public enum Gone {
    OUT_OF_SIGHT(0),
    REMOVED(1),
    REMOVED_BY_YOU(2);

    private final int code;

    Gone(int code) {
      this.code = code;
    }
  }

  private final WireWriter out = new WireWriter();
  private final long nowTenths;
  private final int emptySize;
  private boolean splices;

  private FrameWriter(byte type, double now) {
    nowTenths = WireWriter.tenths(now);
    out.writeByte(type);
    if (type != MessageType.PART) {
      out.writeByte(Section.TIME);
      out.writeUint(nowTenths);
    }
    emptySize = out.size();
  }

  private FrameWriter(FrameWriter start) {
    nowTenths = start.nowTenths;
    emptySize = start.emptySize;
    out.writeRaw(start.toBytes());
  }

  public static FrameWriter frame(double now) {
    return new FrameWriter(MessageType.FRAME, now);
  }

  public static FrameWriter copy(double now) {
    return new FrameWriter(MessageType.COPY, now);
  }

  /** Goes ahead of the frame of the same time. */
  public static FrameWriter privatePart(double now) {
    return new FrameWriter(MessageType.PART, now);
  }

  /** A frame that begins with all that this one has. */
  public FrameWriter fork() {
    return new FrameWriter(this);
  }

  /** Says whether all who read the next deltas know splices. Until then, none is taken to. */
  public FrameWriter splicing(boolean known) {
    splices = known;
    return this;
  }

  public int size() {
    return out.size();
  }

  public boolean isEmpty() {
    return out.size() == emptySize;
  }

  public byte[] toBytes() {
    return out.toBytes();
  }

  /** Leaves the sample out when nothing changed, unless its flags are news; true if it is in. */
  public boolean sample(int member, Sample sample, DeltaEncoder encoder, boolean flagsAreNews) {
    int start = out.size();
    sampleHead(member, sample);
    boolean kept = encoder.write(out, sample.value(), splices) || flagsAreNews;
    if (!kept) {
      out.truncate(start);
    }
    return kept;
  }

  public void wholeSample(int member, Sample sample) {
    sampleHead(member, sample);
    DeltaEncoder.writeWhole(out, sample.value());
  }

  public void secrets(ObjectValue had, ObjectValue next) {
    privateDelta(Section.SECRETS, had, next);
  }

  public void notes(ObjectValue had, ObjectValue next) {
    privateDelta(Section.NOTES, had, next);
  }

  public void verdict(long number, Verdict verdict) {
    out.writeByte(Section.VERDICT);
    out.writeUint(number);
    verdict.writeTo(out);
  }

  /** One that says nothing of earlier actions. It is sent again in its turn. */
  public void earlyVerdict(long number, Verdict verdict) {
    out.writeByte(Section.VERDICT);
    out.writeUint(number);
    verdict.writeEarlyTo(out);
  }

  public void saved(String version, Value data) {
    out.writeByte(Section.SAVED);
    out.writeString(version);
    out.writeValue(data);
  }

  public void gone(String id, Gone why) {
    out.writeByte(Section.GONE);
    out.writeString(id);
    out.writeByte(why.code);
  }

  /** That player has left the reader's view. */
  public void far(int member) {
    out.writeByte(Section.FAR);
    out.writeUint(member);
  }

  /** Adds a section that was encoded once for many frames. */
  public void section(byte[] section) {
    out.writeRaw(section);
  }

  public static byte[] effectSection(int member, Named effect) {
    WireWriter section = new WireWriter();
    section.writeByte(Section.EFFECT);
    section.writeUint(member);
    effect.writeTo(section);
    return section.toBytes();
  }

  public static byte[] thingSection(String id, int owner, double time, ObjectValue fields) {
    WireWriter section = new WireWriter();
    section.writeByte(Section.THING);
    section.writeString(id);
    section.writeUint(owner);
    section.writeTime(time);
    section.writeValue(fields);
    return section.toBytes();
  }

  public static byte[] poseSection(
      int member, Sample sample, PlayerFields declared, boolean near, boolean jumps) {
    WireWriter section = new WireWriter();
    int flags = (sample.flags() & ~Section.SNAP) | (jumps ? Section.SNAP : 0);
    section.writeByte(Section.POSE | flags | (near ? Section.NEAR : 0));
    section.writeUint(member);
    section.writeTime(sample.time());
    declared.writeValues(section, sample.value());
    return section.toBytes();
  }

  private void sampleHead(int member, Sample sample) {
    int tag = member == SHARED ? Section.SHARED : member == PAWNS ? Section.PAWNS : Section.PLAYER;
    out.writeByte(tag | sample.flags());
    if (tag == Section.PLAYER) {
      out.writeUint(member);
    }
    out.writeInt(nowTenths - WireWriter.tenths(sample.time()));
    if (sample.snap() != null) {
      out.writeValue(sample.snap());
    }
  }

  @SuppressWarnings("ReferenceEquality") // Nearly every frame ends here, without an encoder.
  private void privateDelta(int tag, ObjectValue had, ObjectValue next) {
    if (had == next) {
      return;
    }
    int start = out.size();
    out.writeByte(tag);
    if (!DeltaEncoder.absolute(had).write(out, next, splices)) {
      out.truncate(start);
    }
  }
}
