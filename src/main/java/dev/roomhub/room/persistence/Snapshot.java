package dev.roomhub.room.persistence;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import java.util.Arrays;
import java.util.List;

/**
 * A room as bytes: a format number, a base whose layout never changes, and then numbered sections.
 *
 * <p>New state is a new section, or fields at the end of one that are read only if it has more. A
 * reader passes over what it does not know, and a part whose section is missing keeps its defaults,
 * so nodes of different releases can take each other's rooms.
 */
public final class Snapshot {
  /** The most that a release takes which knows only the first format. */
  public static final int PLAIN_NOTES_BYTES = 64 * 1024;

  /** All have one layout. Only a room that an earlier release would run wrongly has a later one. */
  public enum Format {
    PLAIN(1),
    /** A release without referees would hand such a room's secrets to a page. */
    REFEREED(2),
    /**
     * A page hosts. A release without them would lose its set-up, take its bots for people, and
     * refuse a wide world or long notes.
     */
    SET_UP(3);

    private final int number;

    Format(int number) {
      this.number = number;
    }
  }

  /** Its number is stored, and so is never given to anything else. */
  public record Section(int number, Stored part) {}

  /** The parts of one room, in the order in which they are stored. */
  public record Layout(List<Stored> base, List<Section> sections) {}

  private final WireReader in;
  private final String code;
  private final Spec spec;
  private final boolean refereed;

  /** Reads as far as it takes to make an empty room for {@link #readInto}. */
  public Snapshot(byte[] bytes) {
    in = WireReader.ofSnapshot(bytes);
    long format = in.readUint();
    refereed = format == Format.REFEREED.number;
    if (Arrays.stream(Format.values()).noneMatch(known -> known.number == format)) {
      throw new IllegalArgumentException("This release cannot read snapshot format " + format);
    }
    code = in.readString();
    spec = Spec.parse(Json.parse(in.readString()));
  }

  public static void write(
      WireWriter out, String code, Spec spec, Format format, Layout layout, double now) {
    out.writeUint(format.number);
    out.writeString(code);
    out.writeString(spec.json());
    layout.base().forEach(part -> part.writeTo(out, now));
    WireWriter body = new WireWriter();
    for (Section section : layout.sections()) {
      out.writeUint(section.number());
      if (section.part() instanceof Stored.Sized sized) {
        out.writeUint(sized.storedBytes());
        sized.writeTo(out, now);
      } else {
        body.truncate(0);
        section.part().writeTo(body, now);
        out.writeBytes(body.toBytes());
      }
    }
  }

  public String code() {
    return code;
  }

  public Spec spec() {
    return spec;
  }

  public boolean refereed() {
    return refereed;
  }

  public void readInto(Layout layout, double now) {
    layout.base().forEach(part -> part.readFrom(in, now));
    layout.sections().forEach(section -> section.part().assumeDefaults(now));
    while (in.hasMore()) {
      int number = in.readSmall();
      WireReader body = WireReader.ofSnapshot(in.readBytes());
      layout.sections().stream()
          .filter(section -> section.number() == number)
          .forEach(section -> section.part().readFrom(body, now));
    }
  }
}
