package dev.roomhub.room.authority;

import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.PlayerFields;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.state.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Brings pages' inputs to the authority, in order, and keeps each until the room has its effects.
 * So the next authority gets all that the last one left unapplied. No snapshot holds them: after a
 * failover pages send them again.
 */
public final class InputRelay implements MemberListener {
  /** An object, an array and a place in a queue. */
  private static final int OVERHEAD_BYTES = 48;

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Kept(long number, byte[] bytes) {}

  /** One member's. */
  private static final class Backlog {
    final Deque<Kept> inputs = new ArrayDeque<>(0);
    long lastTaken;
    long lastForwarded;
    long heapBytes;
  }

  private final PlayerFields declared;
  private final Roster roster;
  private final Authority authority;
  private final Pawns pawns;
  private final PerMember<Backlog> backlogs;

  public InputRelay(PlayerFields declared, Roster roster, Authority authority, Pawns pawns) {
    this.declared = declared;
    this.roster = roster;
    this.authority = authority;
    this.pawns = pawns;
    backlogs = roster.perMember(member -> new Backlog());
  }

  /**
   * Takes those that are new, each within its fields' rules. Those for which there is no room are
   * dropped, so a flood reaches the authority no faster than that applies it.
   */
  public void take(Member sender, List<Write.Input> inputs) {
    Backlog backlog = backlogs.of(sender);
    double applied = pawns.lastApplied(sender);
    while (!backlog.inputs.isEmpty() && backlog.inputs.element().number() <= applied) {
      backlog.heapBytes -= OVERHEAD_BYTES + backlog.inputs.remove().bytes().length;
    }
    for (Write.Input input : inputs) {
      if (input.number() > backlog.lastTaken && backlog.inputs.size() < Limits.KEPT_INPUTS) {
        byte[] bytes = input.from(sender.number(), declared.conform(input.values()));
        backlog.inputs.add(new Kept(input.number(), bytes));
        backlog.lastTaken = input.number();
        backlog.heapBytes += OVERHEAD_BYTES + bytes.length;
      }
    }
  }

  /** Hands over all that is new in one message. A hosting page has its own already. */
  public void forward() {
    if (!pawns.takeInputs() || !authority.isReady()) {
      return;
    }
    WireWriter message = new WireWriter();
    message.writeByte(MessageType.INPUTS);
    for (Member member : roster.members()) {
      Backlog backlog = backlogs.of(member);
      if (backlog.lastForwarded < backlog.lastTaken && !authority.isHost(member)) {
        for (Kept input : backlog.inputs) {
          if (input.number() > backlog.lastForwarded) {
            message.writeRaw(input.bytes());
          }
        }
        backlog.lastForwarded = backlog.lastTaken;
      }
    }
    if (message.size() > 1) {
      authority.hand(message.toBytes());
    }
  }

  /** The authority is another, or on another socket. */
  public void recall() {
    roster.members().forEach(member -> backlogs.of(member).lastForwarded = 0);
  }

  public void clear() {
    roster.members().forEach(backlogs::reset);
  }

  public long heapBytes() {
    return roster.sum(member -> backlogs.of(member).heapBytes);
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    if (authority.isHost(member)) {
      recall();
    }
  }
}
