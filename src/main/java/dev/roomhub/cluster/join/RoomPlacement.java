package dev.roomhub.cluster.join;

import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.load.Kind;
import dev.roomhub.cluster.load.RoomGate;
import dev.roomhub.cluster.owner.Admission;
import dev.roomhub.cluster.owner.OwnedRooms;
import dev.roomhub.cluster.owner.RoomLoop;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.cluster.relay.Relay;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides where a room that has no owner is to run. Runs on the control context. */
public final class RoomPlacement {
  /** A room that comes back pays for a second hop with a longer pause, so it has to gain by it. */
  private static final int ROOMY_PERCENT = 80;

  private final Admission admission;
  private final RoomGate gate;
  private final OwnedRooms rooms;
  private final Relay relay;
  private final RefereeLocator locator;
  private final UnaryOperator<RoomLoop> loops;

  /** {@code loops} gives the loop for a room whose first socket is on another, or the same. */
  public RoomPlacement(
      Admission admission,
      RoomGate gate,
      OwnedRooms rooms,
      Relay relay,
      RefereeLocator locator,
      UnaryOperator<RoomLoop> loops) {
    this.admission = admission;
    this.gate = gate;
    this.rooms = rooms;
    this.relay = relay;
    this.locator = locator;
    this.loops = loops;
  }

  /** Whether this node has the memory and the referee for such a room. */
  boolean canRun(Join join) {
    return admission.takesRooms() && locator.lack(join) == null;
  }

  RoomLoop loopFor(RoomLoop ofSocket) {
    return loops.apply(ofSocket);
  }

  boolean admitAtOnce(String code, Join join) {
    return gate.admitAtOnce(code, kindOf(join));
  }

  void awaitTime(String code, Join join, boolean crossed, Consumer<Boolean> admitted) {
    gate.ask(code, kindOf(join), crossed, admitted);
  }

  /** Keeps the gate's charges in step with what a claim has come to. */
  void claimed(String code, Join join, Outcome outcome) {
    if (outcome.won()) {
      gate.charge(code, kindOf(join));
    } else if (outcome == Outcome.ELSEWHERE) {
      gate.refund(code);
    }
  }

  /** This one, which spares the room's first player a hop, unless another is far better off. */
  String nodeForQuickRoom(Join join) {
    OtherNodes others = others(join);
    String other = others.emptiest();
    if (other == null) {
      return relay.self();
    }
    boolean hasLessTime = !gate.hasTimeFor(kindOf(join)) && relay.loadOf(other).hasTime();
    return !canRun(join) || hasLessTime || others.anyFarBelow(rooms.all().size())
        ? other
        : relay.self();
  }

  /** Null unless a room that comes back would be clearly better off on that node. */
  @Nullable String betterHome(String code, Join join) {
    return gate.hasTimeFor(kindOf(join)) ? null : others(join).below(ROOMY_PERCENT, code);
  }

  /** For a room that this node does not take. */
  @Nullable String otherNode(String code, Join join) {
    return canRun(join) ? others(join).below(100, code) : others(join).emptiest();
  }

  /** Why this node does not take it. */
  Refusal refusal(Join join) {
    String reason =
        admission.takesRooms()
            ? "The hub is busy: it has no CPU time for another room. Try again in a moment."
            : "The hub is full. Try again in a moment.";
    return Objects.requireNonNullElse(locator.lack(join), new Refusal(CloseCode.BUSY, reason));
  }

  private OtherNodes others(Join join) {
    return new OtherNodes(relay.loads(), node -> locator.suits(node, join));
  }

  private Kind kindOf(Join join) {
    return locator.kindOf(join.spec());
  }
}
