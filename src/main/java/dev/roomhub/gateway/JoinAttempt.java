package dev.roomhub.gateway;

import dev.roomhub.cluster.RoomConnector;
import dev.roomhub.cluster.bus.Route;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One socket's join: which room it has reached, and the next try if a picked room refuses it. */
final class JoinAttempt {
  private static final int MOST_ROOMS_TRIED = 64;

  private final RoomConnector connector;
  private final long link;
  private final Consumer<Refusal> refused;
  private Route route;
  private Set<String> passed = Set.of();
  private @Nullable String roomCode;

  /** The join, until a room has answered it. */
  private ToRoom.@Nullable Enter entering;

  JoinAttempt(RoomConnector connector, ToRoom.Enter enter, Consumer<Refusal> refused) {
    this.connector = connector;
    this.refused = refused;
    link = enter.link();
    entering = enter;
    route = connector.newRoute();
  }

  /** Passes the join on, unless the socket has left meanwhile. */
  void begin() {
    if (entering != null) {
      connector.enter(route, entering, passed, refused);
    }
  }

  /** To the room of the latest try. */
  Route route() {
    return route;
  }

  /** Null until the join has reached a room. */
  @Nullable String roomCode() {
    return roomCode;
  }

  void reached(String code) {
    roomCode = code;
  }

  void welcomed() {
    entering = null;
  }

  /** A room that the hub picked may have filled up meanwhile. The join then goes to the next. */
  void closedByRoom(Refusal why) {
    ToRoom.Enter enter = entering;
    if (enter == null || roomCode == null || !triesAnother(enter.join(), why.code())) {
      refused.accept(why);
    } else if (passed.size() >= MOST_ROOMS_TRIED) {
      refused.accept(new Refusal(CloseCode.MOVED, "Every room filled up first."));
    } else {
      route.send(new ToRoom.Drop(link));
      passed = new HashSet<>(passed);
      passed.add(roomCode);
      roomCode = null;
      route = connector.newRoute();
      begin();
    }
  }

  private boolean triesAnother(Join join, CloseCode answer) {
    boolean turnedAway = answer == CloseCode.FULL || answer == CloseCode.KICKED;
    return join.seeksMatch()
        ? turnedAway || answer == CloseCode.BUSY
        : turnedAway && join.dropsIn() && !Objects.equals(roomCode, join.code());
  }

  /** Also when the room closed the link itself, because the relay forgets links by their drops. */
  void leave() {
    if (entering != null && entering.join().seeksMatch()) {
      // Without a welcome the page cannot resume, and a seat held for it would keep others waiting.
      route.giveUpSeat(link);
    }
    entering = null;
    route.send(new ToRoom.Drop(link));
  }
}
