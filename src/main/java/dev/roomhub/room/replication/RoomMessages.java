package dev.roomhub.room.replication;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.Setup;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.state.ObjectValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes room messages. It compares the room with what was said last, so nothing queues up. */
public final class RoomMessages {
  /** All that can change of a player's entry. */
  private record Facts(
      String name,
      boolean numbered,
      int team,
      int seat,
      boolean away,
      boolean loop,
      ObjectValue choices) {}

  /** An entry is encoded once, since a large room would else do it for everyone at each join. */
  private record Entry(Facts facts, RawValue json) {}

  private final String code;
  private final Roster roster;
  private final Match match;
  private final Setup setup;
  private final List<Consumer<ObjectNode>> parts;
  private ObjectNode toldFields = Json.MAPPER.createObjectNode();
  private Map<Integer, Entry> toldPlayers = Map.of();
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
    Map<Integer, Entry> players = players();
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
    ArrayNode players = full.putArray("players");
    toldPlayers.values().forEach(player -> players.addRawValue(player.json()));
    return full.toString();
  }

  @SuppressWarnings("ReferenceEquality") // An entry that still holds is kept.
  private ObjectNode difference(ObjectNode fields, Map<Integer, Entry> players) {
    ObjectNode message = Json.message("room");
    fields.properties().stream()
        .filter(field -> !field.getValue().equals(toldFields.get(field.getKey())))
        .forEach(field -> message.set(field.getKey(), field.getValue()));
    players.forEach(
        (number, player) -> {
          if (player != toldPlayers.get(number)) {
            message.withArrayProperty("players").addRawValue(player.json());
          }
        });
    for (int number : toldPlayers.keySet()) {
      if (!players.containsKey(number)) {
        message.withArrayProperty("left").add(number);
      }
    }
    return message;
  }

  private Map<Integer, Entry> players() {
    Map<Integer, Entry> players = new LinkedHashMap<>(2 * roster.members().size());
    for (Member member : roster.members()) {
      Facts facts =
          new Facts(
              member.name(),
              member.nameWasTaken(),
              member.team(),
              match.seatOf(member),
              member.isAway(),
              member.hasLoop(),
              setup.choicesOf(member));
      Entry told = toldPlayers.get(member.number());
      players.put(
          member.number(),
          told != null && told.facts().equals(facts)
              ? told
              : new Entry(facts, json(member, facts)));
    }
    return players;
  }

  private RawValue json(Member member, Facts facts) {
    ObjectNode player = Json.MAPPER.createObjectNode().put("n", member.number());
    player.put("id", member.id()).put("name", facts.name()).put("color", member.color());
    player.put("team", orNull(facts.team())).put("seat", orNull(facts.seat()));
    player.put("away", facts.away()).put("loop", facts.loop());
    if (facts.numbered()) {
      player.put("numbered", true);
    }
    if (member.signedIn()) {
      player.put("signedIn", true);
    }
    setup.describe(member, player);
    return new RawValue(player.toString());
  }

  private static @Nullable Integer orNull(int index) {
    return index < 0 ? null : index;
  }
}
