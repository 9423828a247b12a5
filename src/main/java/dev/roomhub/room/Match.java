package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The course of play: which match this is, how it stands, and who plays in it. */
final class Match {
  /**
   * How long everyone looks at the result, or the bracket, before a match that starts by itself.
   */
  private static final double PAUSE_MS = 4_000;

  enum Phase {
    LOBBY,
    PLAYING,
    OVER
  }

  final Teams teams;
  final Seats seats;

  private final Spec spec;
  private final Roster roster;
  private final Changes changes;
  private int number;
  private Phase phase = Phase.LOBBY;
  private double startsAt;
  private double endedAt;
  private ObjectValue result = ObjectValue.EMPTY;
  private @Nullable Cup cup;

  /** Who plays has changed since the teams were last evened. A switch of team does not count. */
  private boolean lineUpChanged;

  Match(Spec spec, Roster roster, Changes changes) {
    this.spec = spec;
    this.roster = roster;
    this.changes = changes;
    teams = new Teams(spec.teams(), roster);
    seats = new Seats(spec.seats(), roster);
  }

  int number() {
    return number;
  }

  Phase phase() {
    return phase;
  }

  boolean isWatcher(Member member) {
    return phase != Phase.LOBBY && seats.isWatcher(member);
  }

  boolean cupIsRunning() {
    return runningCup() != null;
  }

  /** How many more must come before a match can start. */
  int missingPlayers() {
    return cupIsRunning() ? 0 : Math.max(0, spec.min() - roster.present().size());
  }

  /** A cup and a drop-in room go from match to match without anyone pressing Start. */
  boolean nextIsDue(double now) {
    return (spec.dropIn() && phase == Phase.LOBBY) || (nextAt() > 0 && now >= nextAt());
  }

  void begin(double now) {
    if (spec.cup()) {
      Cup running = runningCup();
      cup = running != null ? running : Cup.draw(roster.present());
      seats.seat(cup.pair());
    } else {
      List<Member> before = lineUp();
      if (number > 0) {
        seats.rotate();
      }
      seats.fillWithPresent();
      lineUpChanged |= !lineUp().equals(before);
    }
    evenTeams();
    number++;
    phase = Phase.PLAYING;
    startsAt = now + 1000 * spec.countdown();
    changes.event();
  }

  /** Only the first result of a match counts. */
  void end(ObjectValue outcome, double now) {
    if (phase != Phase.PLAYING) {
      return;
    }
    phase = Phase.OVER;
    result = outcome;
    endedAt = now;
    if (cup != null) {
      cup.played(outcome.text("winner"));
      cup.skipUnplayable(this::isInRoom);
    }
    changes.event();
  }

  void joined(Member member) {
    teams.place(member);
    seats.joined(member);
    seatTheLobby();
  }

  /** Call it once the member is off the roster. */
  void left(Member member, double now) {
    boolean wasSeated = seats.of(member) >= 0;
    seats.left(member);
    seatTheLobby();
    lineUpChanged = true;
    if (phase != Phase.PLAYING) {
      evenTeams();
    }
    if (cup != null && phase == Phase.OVER) {
      cup.skipUnplayable(this::isInRoom);
    } else if (cup != null && wasSeated) {
      String opponent = String.join("", seats.ids());
      end(ObjectValue.of(Map.of("winner", new Value.Text(opponent))), now);
    }
  }

  /** Adds its fields to a room message. */
  void describe(ObjectNode room) {
    room.put("match", number).put("phase", phase.name().toLowerCase(Locale.ROOT));
    room.put("startsAt", startsAt);
    room.set("result", phase == Phase.OVER ? Json.toNode(result) : null);
    ArrayNode ids = room.putArray("seats");
    seats.ids().forEach(id -> ids.add(id.equals(Seats.EMPTY) ? null : id));
    room.set("cup", cup == null ? null : cup.toJson(nextAt()));
  }

  /** Before the first match the seats show who would play. A cup's are drawn at its start. */
  private void seatTheLobby() {
    if (phase == Phase.LOBBY && !spec.cup()) {
      seats.fillFromQueue();
    }
  }

  /** Those who count towards the teams: the seated, or in a cup everyone. */
  private List<Member> lineUp() {
    return roster.members.stream().filter(each -> spec.cup() || !seats.isWatcher(each)).toList();
  }

  private void evenTeams() {
    if (lineUpChanged && spec.teams() > 0) {
      teams.even(lineUp());
    }
    lineUpChanged = false;
  }

  private @Nullable Cup runningCup() {
    return cup == null || cup.isOver() ? null : cup;
  }

  private double nextAt() {
    return phase == Phase.OVER && (cupIsRunning() || spec.dropIn()) ? endedAt + PAUSE_MS : 0;
  }

  private boolean isInRoom(String id) {
    return roster.byId(id) != null;
  }

  void writeTo(WireWriter out) {
    out.writeUint(number);
    out.writeString(phase.name());
    out.writeFloat(startsAt);
    out.writeFloat(endedAt);
    out.writeValue(result);
    seats.writeTo(out);
    out.writeFlag(cup != null);
    if (cup != null) {
      cup.writeTo(out);
    }
  }

  void readFrom(WireReader in) {
    number = in.readSmall();
    phase = Phase.valueOf(in.readString());
    startsAt = in.readFloat();
    endedAt = in.readFloat();
    result = in.readObject();
    seats.readFrom(in);
    // Snapshots do not say, and needless evening does less harm than a team with nobody in it.
    lineUpChanged = phase != Phase.LOBBY;
    cup = in.readFlag() ? Cup.read(in) : null;
  }
}
