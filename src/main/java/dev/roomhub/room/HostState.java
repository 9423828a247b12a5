package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The hub's copy of what only the host writes, for the present match. */
final class HostState {
  /** What Continue loaded. */
  record Saved(String version, Value data) {}

  Source shared = new Source(FrameWriter.SHARED, ObjectValue.EMPTY);
  ObjectValue secrets = ObjectValue.EMPTY;
  ObjectValue notes = ObjectValue.EMPTY;
  @Nullable Saved saved;

  long heapBytes() {
    long loaded = saved == null ? 0 : Cost.heapBytes(saved.data());
    return shared.heapBytes() + Cost.heapBytes(secrets) + Cost.heapBytes(notes) + loaded;
  }

  void clear() {
    shared = new Source(FrameWriter.SHARED, ObjectValue.EMPTY);
    secrets = ObjectValue.EMPTY;
    notes = ObjectValue.EMPTY;
  }

  /**
   * Writes what is new of the secrets and notes that one member may see. It is built from what is
   * allowed, so nothing has to be blanked out.
   */
  void writePrivate(FrameWriter frame, Member member, Reader reader, boolean isHost) {
    ObjectValue allowedSecrets = isHost ? secrets : ownSecret(member, reader.secrets);
    ObjectValue allowedNotes = isHost ? notes : ObjectValue.EMPTY;
    frame.secrets(reader.secrets, allowedSecrets);
    frame.notes(reader.notes, allowedNotes);
    reader.secrets = allowedSecrets;
    reader.notes = allowedNotes;
  }

  @SuppressWarnings("ReferenceEquality") // The same object tells the frame that nothing changed.
  private ObjectValue ownSecret(Member member, ObjectValue had) {
    Value secret = secrets.get(member.id);
    if (secret == null) {
      return ObjectValue.EMPTY;
    }
    boolean same = had.size() == 1 && had.get(member.id) == secret;
    return same ? had : ObjectValue.of(Map.of(member.id, secret));
  }

  void writeTo(WireWriter out) {
    shared.writeTo(out);
    out.writeValue(secrets);
    out.writeValue(notes);
    out.writeFlag(saved != null);
    if (saved != null) {
      out.writeString(saved.version());
      out.writeValue(saved.data());
    }
  }

  void readFrom(WireReader in) {
    shared = Source.read(FrameWriter.SHARED, in);
    secrets = in.readObject();
    notes = in.readObject();
    saved = in.readFlag() ? new Saved(in.readString(), in.readValue()) : null;
  }
}
