package dev.roomhub.room;

import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.persistence.CheckpointSchedule;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Snapshot;
import dev.roomhub.room.progress.RoomProgress;
import dev.roomhub.room.replication.Vacancy;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.saves.SaveAnswer;
import dev.roomhub.state.ObjectValue;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One room, as a state machine: an input and the time go in, and {@link RoomOutput} is told what
 * follows. It has no thread, timer or clock of its own, and must be called from one thread.
 *
 * <p>Times are milliseconds on the room's clock, which never goes back. A link is a number that
 * stands for one socket and is never used again. Bad input closes its link and changes nothing
 * else; input from an unknown link is ignored.
 *
 * <p>This class has the room's life, checkpoints and saves. All else is in its {@link
 * GameInstance}.
 */
public final class Room {
  /** How long a closing room goes on trying a save that has failed. */
  private static final int LAST_SAVE_MS = 60_000;

  private enum Life {
    OPEN,
    /** Only waits for its saves to be written. */
    CLOSING,
    /** To pages it is gone. It only waits for the database to take what its referee wrote. */
    STORING,
    ENDED
  }

  private final String game;
  private final RoomOutput output;
  private final CheckpointSchedule checkpoints;
  private final News news;
  private final MatchSaves saves;
  private final RoomProgress progress;
  private GameInstance instance;
  private Life life = Life.OPEN;
  private double closingSince = Double.POSITIVE_INFINITY;
  private boolean awaitsHost;

  /** What pages are told once it closes. */
  private Refusal ending = Refusals.idle();

  private Room(
      GameInstance.Origin origin,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    game = origin.spec().namespace();
    this.output = output;
    OutputGate gate = new OutputGate(settings.durable());
    checkpoints = new CheckpointSchedule(settings.durable(), gate);
    news = new News(gate, checkpoints);
    saves = new MatchSaves(origin.spec(), output, gate, news);
    progress =
        new RoomProgress(
            game,
            origin.ownerEpoch(),
            output,
            gate,
            checkpoints,
            random,
            settings.memory()::takesBacklog);
    instance =
        new GameInstance(
            origin,
            new GameInstance.Lasting(
                settings, output, random, gate, checkpoints, news, saves, progress));
  }

  /**
   * An empty room, which the creator must {@link #join} next.
   *
   * @param ownerEpoch the epoch of this node's ownership
   * @param random makes resume tokens, so it must be a secure one outside tests
   * @throws Refusal when the game has a referee that cannot run it here
   */
  public static Room create(
      String code,
      Join creator,
      long ownerEpoch,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    var origin =
        new GameInstance.Origin(
            code,
            ownerEpoch,
            creator.spec(),
            creator.about(),
            creator.page(),
            output.refereeFor(creator.spec()));
    Room room = new Room(origin, settings, output, random);
    room.instance.openFor(creator);
    return room;
  }

  /**
   * The room of a {@link #writeSnapshot snapshot}, with every seat waiting for its page to resume.
   * It gets a referee if its game has one by now, and never loses one.
   *
   * @throws Refusal as {@link #create} does
   */
  public static Room restore(
      byte[] bytes,
      long ownerEpoch,
      double now,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    Snapshot snapshot = new Snapshot(bytes);
    RefereeRules referee;
    try {
      referee = output.refereeFor(snapshot.spec());
    } catch (Refusal lack) {
      if (lack.code() != CloseCode.MISMATCH || !snapshot.refereed()) {
        throw lack;
      }
      // No node has its rules any more, but what they granted still counts.
      Room outdated =
          restore(snapshot, new RetiredRules(), ownerEpoch, now, settings, output, random);
      if (!outdated.progress.hasUnstoredEntries()) {
        throw lack;
      }
      outdated.life = Life.CLOSING;
      outdated.ending = lack;
      return outdated;
    }
    if (referee == null && snapshot.refereed()) {
      throw Refusal.noReferee();
    }
    return restore(snapshot, referee, ownerEpoch, now, settings, output, random);
  }

  private static Room restore(
      Snapshot snapshot,
      @Nullable RefereeRules referee,
      long ownerEpoch,
      double now,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    var origin =
        new GameInstance.Origin(
            snapshot.code(), ownerEpoch, snapshot.spec(), About.NOTHING, "", referee);
    Room room = new Room(origin, settings, output, random);
    room.instance.restore(snapshot, now);
    room.awaitsHost = room.instance.awaitsHost();
    return room;
  }

  /** The game's namespace. It never changes, so any thread may ask. */
  public String game() {
    return game;
  }

  /** How often {@link #tick} is to be called. Another version of the game may change it. */
  public double frameMs() {
    return instance.frameMs();
  }

  public boolean isRefereed() {
    return instance.refereeing() != null;
  }

  /** When the countdown ends, or has; infinite while no match is on. */
  public double playsAt() {
    return instance.playsAt();
  }

  public Spec spec() {
    return instance.spec();
  }

  /** Held seats included, and bots left out. */
  public int playerCount() {
    return instance.playerCount();
  }

  /** What its referee wrote to profiles and boards, and the database has yet to confirm. */
  public int waitingRewards() {
    return progress.unstoredWrites();
  }

  /** Null unless it takes someone who asks for a quick match. */
  public @Nullable Vacancy vacancy(double now) {
    return life == Life.OPEN ? instance.vacancy(now) : null;
  }

  public void join(long link, Join join, double now) {
    admit(link, join, now);
    proceed(now, false);
  }

  public void text(long link, String text, double now) {
    if (life == Life.OPEN && instance.inputs().text(link, text, now)) {
      checkpoints.markDirty();
      proceed(now, false);
    }
  }

  /** A whole binary message, with its type byte. */
  public void binary(long link, byte[] message, double now) {
    if (life == Life.OPEN && instance.inputs().binary(link, message, now)) {
      proceed(now, false);
    }
  }

  /**
   * Whether nobody could tell if {@link #binary} got this only just before the next other input.
   */
  public boolean canWait(byte[] message) {
    return !awaitsHost && BinaryMessage.isWrite(message);
  }

  /** What a socket's queue calls for: every {@code div}-th frame, or none while it is stalled. */
  public void pace(long link, int div, boolean stalled, double now) {
    if (life == Life.OPEN && instance.inputs().pace(link, div, stalled, now)) {
      proceed(now, false);
    }
  }

  /** A socket closed. */
  public void drop(long link, double now) {
    instance.joins().forget(link);
    if (life == Life.OPEN && instance.inputs().drop(link, now)) {
      proceed(now, false);
    }
  }

  public void tick(double now) {
    checkpoints.newFrame();
    if (life == Life.OPEN) {
      life = instance.tick(now) ? Life.OPEN : Life.CLOSING;
    }
    if (life != Life.ENDED) {
      saves.tick(now);
    }
    proceed(now, true);
  }

  /** The last checkpoint has its backup, so the gate lets out what waited for it. */
  public void checkpointed(double now) {
    checkpoints.complete();
    news.checkpointed();
    saves.checkpointed();
    instance.dropRemovedThings();
    proceed(now, false);
    if (life == Life.OPEN) {
      instance.publisher().sendReleasedAnswers(now);
    }
  }

  public void saveAnswered(long ticket, SaveAnswer answer, double now) {
    saves.answered(ticket, answer);
    proceed(now, false);
  }

  /** Null if the database failed. */
  public void synced(Sync.@Nullable Answer answer, double now) {
    progress.synced(answer, now);
    Refereeing parts = instance.refereeing();
    if (parts != null && answer != null) {
      parts.progress().intake().stored(answer);
      // Ahead of the verdicts, so that a page finds what it has bought.
      parts.progress().tellPages();
    }
    proceed(now, false);
    if (life == Life.OPEN) {
      instance.publisher().sendReleasedAnswers(now);
    }
  }

  /** Null if the database failed. */
  public void profileRead(String person, @Nullable ObjectValue profile, double now) {
    progress.profileRead(person, profile, now);
    proceed(now, false);
  }

  /** Another room wants to spend from that person's profile. */
  public void leaseWanted(String person, double now) {
    progress.leaseWanted(person);
    proceed(now, false);
  }

  /** The answer to the turn that the referee was given last. */
  public void refereeAnswered(byte[] answer, double now) {
    Refereeing parts = instance.refereeing();
    if (life != Life.OPEN || parts == null) {
      return;
    }
    applyAnswer(() -> parts.input().take(answer, now), now);
    proceed(now, false);
  }

  private void applyAnswer(Runnable apply, double now) {
    try {
      apply.run();
    } catch (Refusal overLimit) {
      // The referee's next write would build on the one that the room cannot take.
      refereeFailed(overLimit.reason(), now);
    }
  }

  /** The rules have stopped through no fault of this room's. They begin again from its state. */
  public void refereeLost(double now) {
    Refereeing parts = instance.refereeing();
    if (parts != null) {
      parts.referee().stop();
      proceed(now, false);
    }
  }

  /** This room's rules cannot go on, so it ends. Its pages get the reason. */
  public void refereeFailed(String reason, double now) {
    if (life == Life.OPEN) {
      life = Life.CLOSING;
      ending = new Refusal(CloseCode.LIMIT, reason);
      instance.closeAll(ending, now);
      proceed(now, false);
    }
  }

  public byte[] snapshot(double now) {
    WireWriter out = new WireWriter();
    instance.writeSnapshot(out, now, false);
    return out.toBytes();
  }

  /** That of the checkpoint which has begun. */
  public void writeSnapshot(WireWriter out, double now) {
    instance.writeSnapshot(out, now, false);
    if (instance.isCrowded()) {
      checkpoints.restAfter(out.position(), frameMs());
    }
  }

  /** For the next owner, when the room stops running here. It alone holds unwritten saves. */
  public byte[] lastSnapshot(double now) {
    WireWriter out = new WireWriter();
    instance.writeSnapshot(out, now, true);
    return out.toBytes();
  }

  /** Once this reaches 1, a routine checkpoint is due. */
  public double staleness(double now) {
    return life == Life.OPEN ? checkpoints.staleness(now) : 0;
  }

  /**
   * The room as it is now, or later, is about to be stored where another node can find it. Returns
   * whether anything waits for that, and so for {@link #checkpointed}.
   */
  public boolean beginCheckpoint(double now) {
    return checkpoints.begin(now);
  }

  /** The room no longer runs here, so its memory is free for others. */
  public void release() {
    instance.release();
  }

  private void admit(long link, Join join, double now) {
    try {
      if (life == Life.STORING) {
        beginAnew(join);
      } else if (life != Life.OPEN) {
        throw join.resume() ? ending : new Refusal(CloseCode.BUSY, "That room is closing.");
      }
      if (instance.joins().callsForReopening(join, now)) {
        instance = instance.reopenFor(join, now);
      }
      instance.joins().admit(link, join, now);
    } catch (Refusal refusal) {
      instance.joins().refuse(link, refusal);
    }
  }

  /** Answers as if there were no such room, so that an outage keeps nobody from using its code. */
  private void beginAnew(Join join) {
    if (join.resume()) {
      throw new Refusal(CloseCode.GONE, "The room has ended.");
    }
    if (!join.create()) {
      throw new Refusal(CloseCode.BAD_CODE, "No room has that code. It may have closed.");
    }
    if (!instance.sharesStorageWith(join.spec()) || output.refereeFor(join.spec()) == null) {
      throw new Refusal(CloseCode.MOVED, "That room is closing.");
    }
    instance = instance.successorFor(join);
    life = Life.OPEN;
    closingSince = Double.POSITIVE_INFINITY;
    ending = Refusals.idle();
  }

  /** Does whatever an input has made due. Every input ends here. */
  private void proceed(double now, boolean atTick) {
    Refereeing parts = instance.refereeing();
    if (life == Life.OPEN && parts != null && parts.progress().leaseCheck().isWaiting()) {
      applyAnswer(() -> parts.input().retry(now), now);
    }
    if (life == Life.OPEN) {
      instance.joins().released(now).forEach((link, join) -> admit(link, join, now));
      life = instance.isDeserted(now) ? Life.CLOSING : life;
    }
    if (life == Life.OPEN) {
      instance.decide(now);
      askForCheckpointIfDue(now);
      instance.deliver(now, atTick);
      awaitsHost = instance.awaitsHost();
    } else if (life != Life.ENDED) {
      close(now);
    }
  }

  private void askForCheckpointIfDue(double now) {
    if (checkpoints.isDue(now)) {
      output.checkpointDue(checkpoints.isUrgent());
    }
  }

  private void close(double now) {
    instance.publisher().unlist();
    closingSince = Math.min(closingSince, now);
    boolean isStored = progress.finish(now - closingSince, now);
    if (life == Life.CLOSING && saves.finish(now - closingSince > LAST_SAVE_MS)) {
      instance
          .joins()
          .released(Double.POSITIVE_INFINITY)
          .forEach((link, join) -> admit(link, join, now));
      instance.closeAll(ending, now);
      instance.retire();
      life = Life.STORING;
    }
    if (!isStored) {
      askForCheckpointIfDue(now);
    } else if (life == Life.STORING) {
      life = Life.ENDED;
      progress.end();
      output.ended();
    }
  }
}
