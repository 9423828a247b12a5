package dev.roomhub.room.match;

import static dev.roomhub.room.match.Seats.EMPTY;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A knockout bracket, as one list: the first round's places, then the winner of each match as it is
 * decided. Match m is between places 2m and 2m + 1, and the last place is the champion's.
 */
final class Cup {
  private final Map<String, String> names = new LinkedHashMap<>();
  private final List<String> places = new ArrayList<>();
  private final int firstPlaces;
  private int replays;

  private Cup(int firstPlaces) {
    this.firstPlaces = firstPlaces;
  }

  /** The last entrants get the byes. */
  static Cup draw(List<Member> entrants) {
    Cup cup = new Cup(Integer.highestOneBit(2 * entrants.size() - 1));
    int paired = 2 * entrants.size() - cup.firstPlaces;
    for (int i = 0; i < entrants.size(); i++) {
      cup.names.put(entrants.get(i).id(), entrants.get(i).name());
      cup.places.add(entrants.get(i).id());
      if (i >= paired) {
        cup.places.add(EMPTY);
      }
    }
    return cup;
  }

  void handOver(Member goes, Member comes) {
    if (names.remove(goes.id()) != null) {
      names.put(comes.id(), comes.name());
      Collections.replaceAll(places, goes.id(), comes.id());
    }
  }

  boolean isOver() {
    return current() == firstPlaces - 1;
  }

  /** The two who play next. They change seats for a replay. */
  List<String> pair() {
    int first = replays % 2;
    return List.of(places.get(2 * current() + first), places.get(2 * current() + 1 - first));
  }

  /** Anything but one of the pair is a draw, and they play again. */
  void played(@Nullable String winner) {
    if (winner != null && pair().contains(winner)) {
      decide(winner);
    } else {
      replays++;
    }
  }

  /** Decides byes and walkovers, up to a match whose players are both in the room. */
  void skipUnplayable(Predicate<String> isInRoom) {
    while (!isOver() && !pair().stream().allMatch(isInRoom)) {
      decide(pair().stream().filter(isInRoom).findFirst().orElse(EMPTY));
    }
  }

  ObjectNode toJson(double nextAt) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    json.put("round", roundOf(Math.min(current(), firstPlaces - 2)));
    json.put("rounds", roundOf(firstPlaces - 2));
    ArrayNode matches = json.putArray("matches");
    for (int match = 0; match < firstPlaces - 1; match++) {
      ObjectNode row = matches.addObject().put("round", roundOf(match));
      row.putArray("players").add(shown(2 * match)).add(shown(2 * match + 1));
      row.put("winner", shown(firstPlaces + match));
    }
    json.put("champion", isOver() ? shown(places.size() - 1) : null);
    json.put("current", isOver() ? null : Integer.valueOf(current()));
    json.put("nextAt", nextAt);
    names.forEach(json.putObject("names")::put);
    return json;
  }

  private int current() {
    return places.size() - firstPlaces;
  }

  private void decide(String winner) {
    places.add(winner);
    replays = 0;
  }

  private int roundOf(int match) {
    int round = 1;
    for (int rest = match, inRound = firstPlaces / 2; rest >= inRound; inRound /= 2) {
      rest -= inRound;
      round++;
    }
    return round;
  }

  /** Who is in a place. Someone with a bye shows in the second round from the start. */
  private @Nullable String shown(int place) {
    if (place < places.size()) {
      return places.get(place).equals(EMPTY) ? null : places.get(place);
    }
    int from = 2 * (place - firstPlaces);
    return from < firstPlaces && places.get(from + 1).equals(EMPTY) ? places.get(from) : null;
  }

  void writeTo(WireWriter out) {
    out.writeUint(firstPlaces);
    out.writeUint(replays);
    out.writeList(places, out::writeString);
    out.writeList(
        names.entrySet(),
        entrant -> {
          out.writeString(entrant.getKey());
          out.writeString(entrant.getValue());
        });
  }

  static Cup read(WireReader in) {
    Cup cup = new Cup(in.readSmall());
    cup.replays = in.readSmall();
    cup.places.addAll(in.readList(in::readString));
    in.readList(() -> Map.entry(in.readString(), in.readString()))
        .forEach(entrant -> cup.names.put(entrant.getKey(), entrant.getValue()));
    return cup;
  }
}
