package dev.roomhub.room;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A page's term as host. Its game refuses an action whose name starts with "no", and counts every
 * other in {@code done} under its name.
 */
final class Hosting {
  private record Ruling(int member, long number, boolean accepted) {}

  ObjectValue shared;
  ObjectValue secrets;
  private final List<Ruling> rulings = new ArrayList<>();
  private final Map<Integer, Long> answered = new HashMap<>();
  private int sentRulings;
  private DeltaEncoder encoder;

  Hosting(Mirror mirror) {
    shared = mirror.of(Mirror.SHARED);
    secrets = mirror.secrets;
    encoder = DeltaEncoder.tracking(shared);
  }

  void run(WireReader calls) {
    while (calls.hasMore()) {
      int member = calls.readSmall();
      long number = calls.readUint();
      String name = calls.readString();
      calls.readValue();
      if (number > answered.getOrDefault(member, 0L)) {
        answered.put(member, number);
        rulings.add(new Ruling(member, number, !name.startsWith("no")));
        if (!name.startsWith("no")) {
          shared =
              Values.merge(shared, "{'done': {'" + name + "': " + (count(shared, name) + 1) + "}}");
        }
      }
    }
  }

  static int count(ObjectValue shared, String name) {
    return shared.get("done") instanceof ObjectValue done ? (int) done.number(name, 0) : 0;
  }

  /** On a new socket: the whole state goes again, with every verdict that the hub lacks. */
  void resume(JsonNode applied) {
    rulings.removeIf(ruling -> ruling.number <= applied.path("" + ruling.member).asLong());
    sentRulings = 0;
    encoder = null;
  }

  void writeTo(WireWriter out, double now) {
    out.writeByte(0x81);
    out.writeTime(now);
    encoder = Page.writeDelta(out, encoder, shared);
    out.writeByte(2);
    DeltaEncoder.writeWhole(out, secrets);
    for (Ruling ruling : rulings.subList(sentRulings, rulings.size())) {
      out.writeByte(4);
      out.writeUint(ruling.member);
      out.writeUint(ruling.number);
      out.writeFlag(!ruling.accepted);
    }
    sentRulings = rulings.size();
  }
}
