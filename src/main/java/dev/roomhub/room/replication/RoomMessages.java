package dev.roomhub.room.replication;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.Setup;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes room messages. It compares the room with what was said last, so nothing queues up. */
public final class RoomMessages {
  private final String code;
  private final Roster roster;
  private final Match match;
  private final Setup setup;
  private final List<Consumer<ObjectNode>> parts;
  private ObjectNode toldFields = Json.MAPPER.createObjectNode();
  private Map<Integer, ObjectNode> toldPlayers = Map.of();
  private long count;
  private String last = "";

  /** Each of the {@code parts} adds its own fields to a message. */
  public RoomMessages(
      String code, Roster roster, Match match, Setup setup, List<Consumer<ObjectNode>> parts) {
    this.setup = setup;
    this.code = code;
    this.roster = roster;
    this.match = match;
    this.parts = parts;
  }

  /** What has changed since the last call; null if nothing has. */
  @Nullable String changes() {
    ObjectNode fields = Json.MAPPER.createObjectNode().put("code", code);
    parts.forEach(part -> part.accept(fields));
    Map<Integer, ObjectNode> players = players();
    ObjectNode message = difference(fields, players);
    toldFields = fields;
    toldPlayers = players;
    if (message.size() == 1) {
      return null;
    }
    count++;
    last = message.toString();
    return last;
  }

  /** How many times there have been changes. */
  long count() {
    return count;
  }

  /** What brings up to date someone who has only had that many. */
  String after(long had) {
    return had + 1 == count ? last : full();
  }

  /** The whole room, as of the last {@link #changes}. */
  String full() {
    ObjectNode full = Json.message("room").put("full", true).setAll(toldFields);
    full.putArray("players").addAll(toldPlayers.values());
    return full.toString();
  }

  private ObjectNode difference(ObjectNode fields, Map<Integer, ObjectNode> players) {
    ObjectNode message = Json.message("room");
    fields.properties().stream()
        .filter(field -> !field.getValue().equals(toldFields.get(field.getKey())))
        .forEach(field -> message.set(field.getKey(), field.getValue()));
    players.forEach(
        (number, player) -> {
          if (!player.equals(toldPlayers.get(number))) {
            message.withArrayProperty("players").add(player);
          }
        });
    for (int number : toldPlayers.keySet()) {
      if (!players.containsKey(number)) {
        message.withArrayProperty("left").add(number);
      }
    }
    return message;
  }

  private Map<Integer, ObjectNode> players() {
    Map<Integer, ObjectNode> players = new LinkedHashMap<>();
    for (Member member : roster.members()) {
      ObjectNode player = Json.MAPPER.createObjectNode().put("n", member.number());
      player.put("id", member.id()).put("name", member.name()).put("color", member.color());
      player.put("team", orNull(member.team())).put("seat", orNull(match.seatOf(member)));
      player.put("away", member.isAway()).put("loop", member.hasLoop());
      if (member.nameWasTaken()) {
        player.put("numbered", true);
      }
      if (member.signedIn()) {
        player.put("signedIn", true);
      }
      setup.describe(member, player);
      players.put(member.number(), player);
    }
    return players;
  }

  private static @Nullable Integer orNull(int index) {
    return index < 0 ? null : index;
  }
}
