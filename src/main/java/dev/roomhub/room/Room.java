package dev.roomhub.room;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * One room, as a state machine: an input and the time go in, and {@link RoomOutput} is told what
 * follows. It has no thread, timer or clock of its own, and must be called from one thread.
 *
 * <p>Times are milliseconds on the room's clock, which never goes back. A link is a number that
 * stands for one socket and is never used again. Bad input closes its link and changes nothing
 * else; input from an unknown link is ignored.
 */
public final class Room {
  /** How often {@link #tick} is to be called. */
  public static final int FRAME_MS = 50;

  /** Under the 2 s by which a host's own writes may fall back when it dies with the node. */
  public static final int ROUTINE_CHECKPOINT_MS = 1_800;

  private static final int TICKS_BETWEEN_LISTINGS = 10;
  private static final int REVIEW_MS = 1_000;

  /** How long a closing room goes on trying a save that has failed. */
  private static final int LAST_SAVE_MS = 60_000;

  private enum Life {
    OPEN,
    /** Only waits for its saves to be written. */
    CLOSING,
    ENDED
  }

  private final String game;
  private final long owner;

  // These are made anew when the room is reopened for another version of its game.
  private RoomParts room;
  private Door door;
  private HostWait hostWait;
  private Reopening reopening;
  private Starter starter;
  private Requests requests;
  private Writes writes;
  private Announcer announcer;

  private Life life = Life.OPEN;
  private double closingSince = Double.POSITIVE_INFINITY;
  private long ticks;

  private Room(RoomParts parts, long owner, String creatorPage) {
    game = parts.spec.namespace();
    this.owner = owner;
    assemble(parts, creatorPage);
  }

  private void assemble(RoomParts parts, String creatorPage) {
    room = parts;
    door = new Door(parts);
    hostWait = new HostWait(parts);
    reopening = new Reopening(parts.spec, parts.roster, parts.leadership);
    starter = new Starter(parts);
    requests = new Requests(parts, door, starter);
    writes = new Writes(parts);
    announcer = new Announcer(parts, owner, creatorPage);
  }

  /**
   * An empty room, which the creator must {@link #join} next.
   *
   * @param owner the epoch of this node's ownership
   * @param random makes resume tokens, so it must be a secure one outside tests
   */
  public static Room create(
      String code,
      Join creator,
      long owner,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    RoomParts parts = RoomParts.empty(code, creator.spec(), settings, output, random);
    parts.about = creator.about();
    parts.roster.isPrivate =
        creator.isPrivate() || (creator.code() != null && !creator.spec().dropIn());
    parts.roster.alone = creator.alone();
    return new Room(parts, owner, creator.page());
  }

  /** The room of a {@link #snapshot}, with every seat waiting for its page to resume. */
  public static Room restore(
      byte[] snapshot,
      long owner,
      double now,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    RoomParts parts =
        Snapshot.restore(
            snapshot, now, (code, spec) -> RoomParts.empty(code, spec, settings, output, random));
    return new Room(parts, owner, "");
  }

  public byte[] snapshot(double now) {
    return Snapshot.of(room, now, false);
  }

  /** For the next owner, when the room stops running here. It alone holds unwritten saves. */
  public byte[] lastSnapshot(double now) {
    return Snapshot.of(room, now, true);
  }

  /** Once this reaches {@link #ROUTINE_CHECKPOINT_MS}, a {@link #routineCheckpoint} is due. */
  public double unkeptMs(double now) {
    return life == Life.OPEN ? room.changes.unkeptMs(now) : 0;
  }

  /** A snapshot to keep, for which nothing in the room waits. */
  public byte[] routineCheckpoint(double now) {
    room.changes.snapshotTaken(now);
    return snapshot(now);
  }

  /** The game's namespace. It never changes, so any thread may ask. */
  public String game() {
    return game;
  }

  /** How often {@link #tick} is to be called. It never changes. */
  public double frameMs() {
    return FRAME_MS;
  }

  /** Whether nobody could tell if {@link #binary} got this just before the next other input. */
  public boolean canWait(byte[] message) {
    return BinaryMessage.isWrite(message)
        && !hostWait.isWaiting()
        && room.roster.members.stream().noneMatch(member -> member.ledger.hasPending());
  }

  /** Held seats included. */
  public int playerCount() {
    return room.roster.members.size();
  }

  public void join(long link, Join join, double now) {
    admit(link, join, now);
    proceed(now, false);
  }

  public void text(long link, String text, double now) {
    from(
        link,
        now,
        (sender, reader) -> requests.control(sender, reader, ControlMessage.parse(text), now));
  }

  /** A whole binary message, with its type byte. */
  public void binary(long link, byte[] message, double now) {
    from(link, now, (sender, reader) -> take(sender, reader, message, now));
  }

  /** What a socket's queue calls for: every {@code div}-th frame, or none while it is stalled. */
  public void pace(long link, int div, boolean stalled, double now) {
    from(
        link,
        now,
        (member, reader) -> {
          reader.queueDiv = div;
          if (stalled) {
            reader.fallBehind();
          } else if (reader.stalled) {
            member.effort.copied(room.footprint, room.tickedMs);
            room.changes.news();
          }
          reader.stalled = stalled;
        });
  }

  /** A socket closed. */
  public void drop(long link, double now) {
    hostWait.forget(link);
    from(link, now, (member, reader) -> door.drop(member, now));
  }

  public void tick(double now) {
    if (life == Life.OPEN) {
      room.changes.newFrame();
      if (room.tickedMs % REVIEW_MS == 0) {
        room.removals.forgetOld(now);
        room.footprint.review();
      }
      room.tickedMs += FRAME_MS;
      room.world.sweep(now);
      door.endOverdueHolds(now);
      room.leadership.tick(now);
      life = room.idleness.runsOut(now) ? Life.CLOSING : life;
    }
    if (life != Life.ENDED) {
      room.saves.writer.tick(now);
    }
    proceed(now, true);
  }

  /** The room no longer runs here, so its memory is free for others. */
  public void release() {
    room.footprint.release();
  }

  /** The last checkpoint has its backup. */
  public void checkpointed(double now) {
    room.changes.checkpointed();
    room.saves.writer.checkpointed();
    if (room.things.dropKeptRemovals()) {
      room.frames.thingsWereRemoved();
    }
    proceed(now, false);
    if (life == Life.OPEN) {
      room.frames.sendKeptAnswers(now);
    }
  }

  public void saveAnswered(long ticket, SaveAnswer answer, double now) {
    room.saves.answered(ticket, answer);
    proceed(now, false);
  }

  private void admit(long link, Join join, double now) {
    try {
      if (life != Life.OPEN) {
        throw join.resume()
            ? Idleness.closed()
            : new Refusal(CloseCode.BUSY, "That room is closing.");
      }
      if (join.owner() > owner && room.roster.provenBy(join) != null) {
        throw new Refusal(CloseCode.MOVED, "The room has moved on.");
      }
      if (!hostWait.isWaiting() && reopening.count(join, now)) {
        reopen(join, now);
      }
      if (!hostWait.holds(link, join, now)) {
        door.enter(link, join, now);
      }
    } catch (Refusal refusal) {
      if (refusal.code() == CloseCode.MISMATCH) {
        room.output.send(new long[] {link}, room.about.mismatch(room.spec));
      }
      room.output.close(link, refusal.code(), refusal.reason());
    }
  }

  private void reopen(Join join, double now) {
    Member asker = reopening.memberBehind(join);
    door.closeAll(Roster.otherVersion(), now);
    announcer.unlist();
    assemble(room.reopenedFor(join.spec(), asker, now), "");
    room.about = join.about();
    room.changes.event();
  }

  private void from(long link, double now, BiConsumer<Member, Reader> input) {
    Member member = door.memberOn(link);
    Reader reader = member == null ? null : member.reader();
    if (member == null || reader == null || life != Life.OPEN) {
      return;
    }
    try {
      input.accept(member, reader);
    } catch (Refusal refusal) {
      door.close(member, refusal, now);
    }
    proceed(now, false);
  }

  private void take(Member sender, Reader reader, byte[] bytes, double now) {
    if (reader.standing == Reader.Standing.ARRIVING) {
      throw Refusal.malformed("a binary message before the welcome");
    }
    WireReader in = WireReader.ofMessage(bytes);
    BinaryMessage message = BinaryMessage.parse(in);
    sender.effort.read(in.heapBytes(), room.tickedMs);
    if (!room.footprint.takes(message, in.heapBytes())) {
      throw MemoryBudget.exhausted();
    }
    if (message instanceof Write write) {
      writes.apply(sender, reader, write, now);
      if (write.shared != null && writes.comesFromHost(sender, write)) {
        hostWait.hostWrote(now);
      }
    } else if (message instanceof BinaryMessage.Acts acts) {
      requests.act(sender, acts);
    } else if (message instanceof BinaryMessage.Save save) {
      requests.save(sender, reader, save);
    } else if (message instanceof BinaryMessage.Ping ping) {
      requests.ping(sender, reader, ping, now);
    }
  }

  /** Does whatever an input has made due. Every input ends here. */
  private void proceed(double now, boolean atTick) {
    if (life == Life.OPEN) {
      hostWait.release(now).forEach((link, join) -> admit(link, join, now));
      life = room.roster.members.isEmpty() ? Life.CLOSING : life;
    }
    if (life == Life.OPEN) {
      decide(now);
      if (room.changes.beginCheckpoint(now)) {
        room.output.checkpoint(snapshot(now));
      }
      publish(now, atTick);
    } else if (life == Life.CLOSING) {
      close(now);
    }
  }

  private void decide(double now) {
    if (!hostWait.isWaiting() && room.duty.review(now)) {
      room.state.shared.comeToRest();
      room.actions.recall();
      room.changes.event();
    }
    starter.proceed(now);
  }

  private void publish(double now, boolean atTick) {
    boolean holdsNews = room.changes.holdsNews();
    if (!holdsNews && room.changes.takeNews(atTick)) {
      announcer.announce(now);
    }
    if (atTick) {
      room.frames.tick(now);
      if (ticks++ % TICKS_BETWEEN_LISTINGS == 0 && !holdsNews) {
        announcer.updateListing(now);
      }
    }
    room.actions.forward(room.duty.host(), room.duty.epoch());
  }

  private void close(double now) {
    announcer.unlist();
    closingSince = Math.min(closingSince, now);
    room.saves.writer.roomIsClosing(now - closingSince > LAST_SAVE_MS);
    if (!room.saves.writer.isBusy()) {
      life = Life.ENDED;
      hostWait.release(Double.POSITIVE_INFINITY).forEach((link, join) -> admit(link, join, now));
      door.closeAll(Idleness.closed(), now);
      room.output.ended();
    }
  }
}
