package dev.roomhub.cluster.quick;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Takes a {@link Visit} to a game's {@link Places}, where they are kept, so that no place is given
 * twice. It is safe to repeat. Hazelcast sends it by name, so its name and field must stay for a
 * rolling upgrade.
 */
@SuppressWarnings("ArrayRecordComponent")
record Exchange(byte[] visit) implements EntryProcessor<String, byte[], byte[]> {
  @Override
  public byte[] process(Map.Entry<String, byte[]> slot) {
    Places places = Places.decode(slot.getValue());
    List<Place> given = places.serve(Visit.decode(visit));
    if (places.isEmpty()) {
      slot.setValue(null);
    } else {
      ((ExtendedMapEntry<String, byte[]>) slot)
          .setValue(places.encode(), Places.HOLD_MS, TimeUnit.MILLISECONDS);
    }
    FieldWriter out = new FieldWriter(256);
    return out.list(given, place -> place.writeTo(out)).buffer().getBytes();
  }

  static List<Place> placesIn(byte[] answer) {
    FieldReader in = new FieldReader(answer);
    return in.list(() -> Place.read(in));
  }
}
