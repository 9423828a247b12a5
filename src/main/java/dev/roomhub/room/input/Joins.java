package dev.roomhub.room.input;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.authority.HostWait;
import dev.roomhub.room.limits.CpuBudget;
import dev.roomhub.room.membership.AboutGame;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Reopening;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.membership.Sockets;
import dev.roomhub.room.progress.ProgressLink;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A join on its way in: through the line for a host or a profile, to a seat or a refusal. */
public final class Joins {
  private final long ownerEpoch;
  private final Roster roster;
  private final Connections connections;
  private final HostWait hostWait;
  private final Reopening reopening;
  private final CpuBudget cpu;
  private final AboutGame about;
  private final Sockets sockets;
  private final @Nullable ProgressLink progress;

  public Joins(
      long ownerEpoch,
      Roster roster,
      Connections connections,
      HostWait hostWait,
      Reopening reopening,
      CpuBudget cpu,
      AboutGame about,
      Sockets sockets,
      @Nullable ProgressLink progress) {
    this.progress = progress;
    this.ownerEpoch = ownerEpoch;
    this.roster = roster;
    this.connections = connections;
    this.hostWait = hostWait;
    this.reopening = reopening;
    this.cpu = cpu;
    this.about = about;
    this.sockets = sockets;
  }

  /**
   * The first look at a join. True if the room has to be reopened for its version of the game.
   *
   * @throws Refusal when its page has been with a later owner of the room
   */
  public boolean callsForReopening(Join join, double now) {
    if (join.owner() > ownerEpoch && roster.provenBy(join) != null) {
      throw new Refusal(CloseCode.MOVED, "The room has moved on.");
    }
    return !hostWait.isWaiting() && reopening.count(join, now);
  }

  /**
   * Seats the page, or has it stand in line.
   *
   * @throws Refusal when it cannot come in
   */
  public void admit(long link, Join join, double now) {
    if (hostWait.holds(link, join, now) || (progress != null && progress.holds(link, join, now))) {
      return;
    }
    // A member pays for its own returns, so that they cannot keep anybody else out.
    Member known = roster.provenBy(join);
    boolean hasLostItsSeat = known == null && join.resume();
    if (!hasLostItsSeat && !cpu.allowsCopy(known)) {
      throw new Refusal(CloseCode.BUSY, "Over the limit: too many joins to this room at once.");
    }
    connections.enter(link, join, now);
  }

  public void refuse(long link, Refusal refusal) {
    if (refusal.code() == CloseCode.MISMATCH) {
      sockets.send(new long[] {link}, about.message());
    }
    sockets.close(link, refusal.code(), refusal.reason());
  }

  /** The joins, by link, that need no longer stand in line. */
  public Map<Long, Join> released(double now) {
    // A refereed room has no host to wait for.
    return progress == null ? hostWait.release(now) : progress.released(now);
  }

  /** A socket closed, and may have been in line. */
  public void forget(long link) {
    hostWait.forget(link);
    if (progress != null) {
      progress.forget(link);
    }
  }
}
