package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells pages and the room list how the room stands. It compares the room with what it said last,
 * so nothing queues up while a checkpoint holds the news back.
 */
final class Announcer {
  private final RoomParts room;
  private final long owner;
  private final String creatorPage;
  private ObjectNode toldFields = Json.MAPPER.createObjectNode();
  private Map<Integer, ObjectNode> toldPlayers = Map.of();
  private @Nullable Listing listed;

  Announcer(RoomParts room, long owner, String creatorPage) {
    this.room = room;
    this.owner = owner;
    this.creatorPage = creatorPage;
  }

  void announce(double now) {
    room.frames.flush(now);
    ObjectNode fields = fields();
    Map<Integer, ObjectNode> players = players();
    tellCurrentReaders(difference(fields, players));
    toldFields = fields;
    toldPlayers = players;
    bringOthersUpToDate(now);
    for (Member member : room.roster.members) {
      Reader reader = member.reader();
      if (reader != null && reader.isCurrent()) {
        reader.knownEpoch = room.duty.epoch();
        reader.knownMatch = room.match.number();
        if (reader.sendDeferred(room.output, room.changes.keptVersion())) {
          room.changes.news();
        }
      }
    }
    updateListing(now);
  }

  void updateListing(double now) {
    list(listing(now));
  }

  void unlist() {
    list(null);
  }

  private void list(@Nullable Listing listing) {
    if (!Objects.equals(listing, listed)) {
      listed = listing;
      room.output.list(listing);
    }
  }

  private void tellCurrentReaders(ObjectNode difference) {
    long[] links =
        room.roster.members.stream()
            .map(Member::reader)
            .filter(reader -> reader != null && reader.isCurrent())
            .mapToLong(reader -> Objects.requireNonNull(reader).link)
            .toArray();
    if (difference.size() > 1 && links.length > 0) {
      room.output.send(links, difference.toString());
    }
  }

  private void bringOthersUpToDate(double now) {
    List<Reader> readers = new ArrayList<>();
    for (Member member : room.roster.members) {
      Reader reader = member.reader();
      if (reader != null && needsCopyNow(member, reader)) {
        if (reader.standing == Reader.Standing.ARRIVING) {
          reader.send(room.output, welcome(member).toString());
          member.hasBeenWelcomed = true;
        }
        room.frames.sendCopy(member, reader, now);
        readers.add(reader);
      }
    }
    if (!readers.isEmpty()) {
      ObjectNode full = Json.message("room").put("full", true).setAll(toldFields);
      full.putArray("players").addAll(toldPlayers.values());
      room.output.send(readers.stream().mapToLong(each -> each.link).toArray(), full.toString());
      room.frames.admit(readers);
    }
  }

  /** A stalled reader waits, unless all others would be waiting for it to begin hosting. */
  private boolean needsCopyNow(Member member, Reader reader) {
    boolean knowsItsTerm =
        reader.knownEpoch == room.duty.epoch() && reader.knownMatch == room.match.number();
    return !reader.isCurrent()
        && reader.seatVersion <= room.changes.keptVersion()
        && (!reader.stalled || (room.duty.isHost(member) && !knowsItsTerm));
  }

  private ObjectNode welcome(Member member) {
    ObjectNode welcome = Json.message("welcome").put("you", member.number);
    welcome.put("token", member.token).put("owner", owner);
    welcome.put("next", member.ledger.firstOfPage()).put("made", member.page.equals(creatorPage));
    if (member.signedIn()) {
      welcome.put("signedIn", true);
    }
    ObjectNode applied = welcome.putObject("applied");
    if (room.duty.isHost(member)) {
      long kept = room.changes.keptVersion();
      for (Member each : room.roster.members) {
        applied.put(String.valueOf(each.number), each.ledger.safelyApplied(kept));
      }
    }
    return welcome;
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
        ArrayNode left = message.withArrayProperty("left");
        left.add(number);
      }
    }
    return message;
  }

  private ObjectNode fields() {
    Member host = room.duty.host();
    ObjectNode fields = Json.MAPPER.createObjectNode().put("code", room.code);
    fields.put("private", room.roster.isPrivate).put("alone", room.roster.alone);
    fields.put("host", host == null ? "" : host.id).put("epoch", room.duty.epoch());
    fields.put("unsaved", room.saves.unsaved());
    room.leadership.describe(fields);
    room.savedGames.describe(fields);
    room.match.describe(fields);
    return fields.put("closesAt", room.idleness.closesAt());
  }

  private Map<Integer, ObjectNode> players() {
    Map<Integer, ObjectNode> players = new LinkedHashMap<>();
    for (Member member : room.roster.members) {
      ObjectNode player = Json.MAPPER.createObjectNode().put("n", member.number);
      player.put("id", member.id).put("name", member.name).put("color", Colors.of(member.color));
      player.put("team", orNull(member.team)).put("seat", orNull(room.match.seats.of(member)));
      players.put(member.number, player.put("away", member.isAway()).put("loop", member.loop));
    }
    return players;
  }

  private static @Nullable Integer orNull(int index) {
    return index < 0 ? null : index;
  }

  private @Nullable Listing listing(double now) {
    Roster roster = room.roster;
    Member host = room.duty.host();
    int present = 0;
    boolean slowed = false;
    for (Member member : roster.members) {
      Reader reader = member.reader();
      present += member.isAway() ? 0 : 1;
      slowed |= reader != null && reader.div > 1;
    }
    boolean idle = !room.idleness.isFresh(now);
    if (host == null
        || present == 0
        || roster.isPrivate
        || roster.alone
        || (idle && !room.spec.dropIn())) {
      return null;
    }
    return new Listing(
        room.code,
        room.spec.key(),
        host.name,
        present,
        roster.members.size() - present,
        room.spec.max(),
        room.match.phase() == Match.Phase.PLAYING,
        room.match.number(),
        host.rtt,
        slowed,
        idle);
  }
}
