package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Verdict;
import dev.roomhub.protocol.codec.Delta;
import dev.roomhub.protocol.codec.DeltaDecoder;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What frames have told one page, read as docs/protocol.md describes them. */
final class Mirror {
  static final int SHARED = 0;

  record Seen(int member, ObjectValue value, double time, boolean rest, Value snap) {}

  /** A thing and its owner, or with {@code gone} from 0 up why it has gone. */
  record ThingNews(String id, int owner, int gone) {}

  final List<ThingNews> thingNews = new ArrayList<>();
  final Map<Integer, ObjectValue> sources = new HashMap<>();
  final List<Seen> samples = new ArrayList<>();
  final List<String> effects = new ArrayList<>();
  final Map<String, ObjectValue> things = new HashMap<>();
  final Map<String, Integer> gone = new HashMap<>();
  final Set<Integer> near = new HashSet<>();
  final List<String> thingsSent = new ArrayList<>();
  ObjectValue secrets = ObjectValue.EMPTY;
  ObjectValue notes = ObjectValue.EMPTY;
  Value saved;

  private final Map<Integer, DeltaDecoder> decoders = new HashMap<>();
  private double time;

  ObjectValue of(int member) {
    return sources.getOrDefault(member, ObjectValue.EMPTY);
  }

  /** Applies a frame's sections and returns its verdicts. */
  Map<Long, Verdict> read(WireReader in) {
    Map<Long, Verdict> verdicts = new LinkedHashMap<>();
    while (in.hasMore()) {
      int tag = in.readByte();
      switch (tag) {
        case 1 -> time = in.readTime();
        case 2 -> secrets = new DeltaDecoder().apply(new Delta(in), secrets);
        case 3 -> notes = new DeltaDecoder().apply(new Delta(in), notes);
        case 4 -> verdicts.put(in.readUint(), Verdict.read(in));
        case 5 -> effects.add(in.readUint() + " " + in.readString() + " " + in.readValue());
        case 9 -> {
          in.readString();
          saved = in.readValue();
        }
        case 10 -> {
          String id = in.readString();
          thingNews.add(new ThingNews(id, in.readSmall(), -1));
          in.readTime();
          thingsSent.add(id);
          things.put(id, in.readObject());
        }
        case 11 -> {
          String id = in.readString();
          things.remove(id);
          gone.put(id, in.readByte());
          thingNews.add(new ThingNews(id, 0, gone.get(id)));
        }
        case 12 -> near.remove(in.readSmall());
        case 15 -> readDigest(in);
        default -> {
          if (tag >= 0x20 && tag < 0x40) {
            readPose(in, tag);
          } else {
            readSample(in, tag);
          }
        }
      }
    }
    return verdicts;
  }

  /** Of a player whose one field is x. */
  private void readPose(WireReader in, int tag) {
    int member = in.readSmall();
    double taken = in.readTime();
    sources.put(member, ObjectValue.of(Map.of("x", in.readValue())));
    Value snap = (tag & 4) != 0 ? Value.Constant.TRUE : null;
    samples.add(new Seen(member, of(member), taken, (tag & 2) != 0, snap));
    if ((tag & 8) != 0) {
      near.add(member);
    }
  }

  /** Likewise. */
  private void readDigest(WireReader in) {
    double step = ((Value.Num) ((ListValue) in.readValue()).valueAt(0)).value();
    for (int left = in.readSmall(), member = 0; left > 0; left--) {
      member += (in.readUint() & 1) == 0 ? 1 : in.readSmall();
      Value x = step == 0 ? in.readValue() : new Value.Num(step * (double) in.readInt());
      if (!near.contains(member)) {
        sources.put(member, ObjectValue.of(Map.of("x", x)));
      }
    }
  }

  private void readSample(WireReader in, int tag) {
    int member = tag >= 0x80 ? SHARED : tag < 0x20 ? FrameWriter.PAWNS : in.readSmall();
    double taken = time - in.readInt() / 10.0;
    Value snap = (tag & 4) != 0 ? in.readValue() : null;
    DeltaDecoder decoder = decoders.computeIfAbsent(member, any -> new DeltaDecoder());
    sources.put(member, decoder.apply(new Delta(in), of(member)));
    samples.add(new Seen(member, of(member), taken, (tag & 2) != 0, snap));
  }
}
