package dev.roomhub.cluster.bus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.state.ObjectValue;

/** What a socket brings to its room. Within a node these travel by reference. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
public sealed interface ToRoom {
  long link();

  /** {@code text} is the join as the page sent it, which is how it crosses to another node. */
  record Enter(long link, Join join, String text) implements ToRoom {
    /** The same join, for a room that the hub has picked. */
    public Enter sentTo(String code) {
      return picked((ObjectNode) Json.parse(text), code);
    }

    /** The same for a quick room that it may have to make, with the settings planned for that. */
    public Enter sentTo(String code, ObjectValue settings) {
      return picked(((ObjectNode) Json.parse(text)).set("quick", Json.toNode(settings)), code);
    }

    private Enter picked(ObjectNode message, String code) {
      String picked = message.put("code", code).put("anyRoom", true).toString();
      Join asSent = (Join) ControlMessage.parse(picked);
      return new Enter(link, asSent.by(join.person(), join.name()), picked);
    }
  }

  record Text(long link, String message) implements ToRoom {}

  record Binary(long link, byte[] message) implements ToRoom {}

  /** The gateway's reading of the socket's queue. */
  record Pace(long link, int div, boolean stalled) implements ToRoom {}

  record Drop(long link) implements ToRoom {}
}
