package dev.roomhub.protocol.codec;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.Patch.Splice.Cut;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Patches as bytes. */
final class PatchCodec {
  private PatchCodec() {}

  static void write(WireWriter out, Patch patch) {
    if (patch instanceof Patch.Set set) {
      out.writeByte(Tag.SET);
      out.writeValue(set.value());
    } else if (patch instanceof Patch.Track track) {
      out.writeByte(Tag.TRACK);
      out.writeUint(track.pathNumber());
      out.writeValue(track.value());
    } else if (patch instanceof Patch.Merge merge) {
      writeMerge(out, merge.changes());
    } else if (patch instanceof Patch.Items items) {
      writeItems(out, items.changes(), List.of());
    } else if (patch instanceof Patch.Splice splice) {
      writeItems(out, splice.items().changes(), splice.cuts());
    } else {
      out.writeByte(Tag.REMOVE);
    }
  }

  /** Cuts go last and from the back, so that a reader who takes each in turn shifts no index. */
  private static void writeItems(WireWriter out, Map<Integer, Patch> changes, List<Cut> cuts) {
    out.writeByte(Tag.ITEMS);
    out.writeUint(changes.size() + (long) cuts.size());
    for (Map.Entry<Integer, Patch> change : changes.entrySet()) {
      out.writeUint(change.getKey());
      write(out, change.getValue());
    }
    for (int i = cuts.size() - 1; i >= 0; i--) {
      Cut cut = cuts.get(i);
      out.writeUint(cut.index());
      out.writeByte(Tag.SPLICE);
      out.writeUint(cut.removed());
      out.writeValue(cut.added());
    }
  }

  private static void writeMerge(WireWriter out, Map<String, Patch> changes) {
    int count = 0;
    for (Patch patch : changes.values()) {
      count += patch instanceof Patch.SetLast ? 2 : 1;
    }
    out.writeByte(Tag.MERGE);
    out.writeUint(count);
    for (Map.Entry<String, Patch> change : changes.entrySet()) {
      out.writeString(change.getKey());
      if (change.getValue() instanceof Patch.SetLast last) {
        out.writeByte(Tag.REMOVE);
        out.writeString(change.getKey());
        write(out, new Patch.Set(last.value()));
      } else {
        write(out, change.getValue());
      }
    }
  }

  /** A patch for a place inside {@code depth} containers, so what it makes cannot nest too deep. */
  static Patch read(WireReader in, int depth) {
    return read(in.readByte(), in, depth);
  }

  private static Patch read(int tag, WireReader in, int depth) {
    return switch (tag) {
      case Tag.REMOVE -> new Patch.Remove();
      case Tag.SET -> new Patch.Set(in.readValue(depth));
      case Tag.MERGE -> readMerge(in, depth);
      case Tag.ITEMS -> readItems(in, depth);
      case Tag.TRACK -> readTrack(in, depth);
      default -> throw Refusal.malformed("an unknown kind of patch");
    };
  }

  private static Patch readMerge(WireReader in, int depth) {
    Map<String, Patch> changes = new LinkedHashMap<>();
    for (int left = in.readItemCount(depth); left > 0; left--) {
      String key = in.readKey();
      Patch patch = read(in, depth + 1);
      if (changes.put(key, patch) instanceof Patch.Remove && patch instanceof Patch.Set set) {
        changes.remove(key);
        changes.put(key, new Patch.SetLast(set.value()));
      }
    }
    return new Patch.Merge(changes);
  }

  private static Patch readItems(WireReader in, int depth) {
    Map<Integer, Patch> changes = new LinkedHashMap<>();
    List<Cut> cuts = new ArrayList<>(0);
    for (int left = in.readItemCount(depth); left > 0; left--) {
      int index = in.readSmall();
      int tag = in.readByte();
      if (tag == Tag.SPLICE) {
        cuts.add(readCut(index, in, depth));
      } else if (cuts.isEmpty()) {
        changes.put(index, read(tag, in, depth + 1));
      } else {
        throw Refusal.malformed("a change to an item after a splice");
      }
    }
    Collections.reverse(cuts);
    Patch.Items items = new Patch.Items(changes);
    return cuts.isEmpty() ? items : new Patch.Splice(items, cuts);
  }

  private static Cut readCut(int index, WireReader in, int depth) {
    int removed = in.readSmall();
    if (in.readValue(depth) instanceof ListValue added) {
      return new Cut(index, removed, added);
    }
    throw Refusal.malformed("a splice that adds no list of items");
  }

  private static Patch readTrack(WireReader in, int depth) {
    int pathNumber = in.readSmall();
    if (pathNumber < Delta.PATHS && in.readValue(depth) instanceof Value.Num number) {
      return new Patch.Track(pathNumber, number);
    }
    throw Refusal.malformed("a tracked path needs a number and a path number below 4096");
  }
}
