package dev.roomhub.cluster;

import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.cluster.directory.RoutineCheckpoints;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.room.Room;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Puts one running room's checkpoints into the directory. Runs on the room's lane. */
final class Checkpointer implements RoutineCheckpoints.Source {
  private final Services services;
  private final Ownership ownership;
  private final Lane lane;
  private final Room room;
  private final Consumer<DoubleConsumer> step;
  private final Runnable deposed;
  private boolean routineUnderWay;
  private boolean stopped;

  /**
   * @param step makes a call into the room, with the room's time, unless it has stopped
   * @param deposed is told if the room turns out to have another owner
   */
  Checkpointer(
      Services services,
      Ownership ownership,
      Lane lane,
      Room room,
      Consumer<DoubleConsumer> step,
      Runnable deposed) {
    this.services = services;
    this.ownership = ownership;
    this.lane = lane;
    this.room = room;
    this.step = step;
    this.deposed = deposed;
  }

  void start() {
    lane.checkpoints().add(this);
  }

  void stop() {
    stopped = true;
    lane.checkpoints().remove(this);
  }

  /** Tries until the snapshot has its backup. */
  void write(byte[] snapshot, double takenAt, Runnable stored) {
    RetryingWrite.Target checkpoint =
        new RetryingWrite.Target() {
          @Override
          public Future<Boolean> write() {
            return services.directory().write(code(), entry(snapshot, takenAt), lane.context());
          }

          @Override
          public boolean isWanted() {
            return !stopped;
          }

          @Override
          public boolean isBacklogged() {
            return services.directory().isBacklogged();
          }
        };
    RetryingWrite.to(checkpoint, this::after)
        .onSuccess(stillMine -> (stillMine ? stored : deposed).run());
  }

  private Runnable after(long ms, Runnable work) {
    Vertx vertx = lane.context().owner();
    long timer = vertx.setTimer(ms, id -> work.run());
    return () -> vertx.cancelTimer(timer);
  }

  /** Enters the room in the directory again, or finds out that it has another owner. */
  void confirm(Runnable stored) {
    boolean durable = services.roomSettings().durable();
    step.accept(time -> write(durable ? room.snapshot(time) : RoomEntry.NO_SNAPSHOT, time, stored));
  }

  @Override
  public String code() {
    return ownership.code();
  }

  @Override
  public double unkeptMs(long nanos) {
    return stopped || routineUnderWay ? 0 : room.unkeptMs(ownership.clockAt(nanos));
  }

  @Override
  public void beginRoutineCheckpoint(Consumer<RoomEntry> batch) {
    routineUnderWay = true;
    step.accept(time -> batch.accept(entry(room.routineCheckpoint(time), time)));
  }

  @Override
  public void routineCheckpointEnded(boolean written) {
    if (written) {
      routineUnderWay = false;
    } else {
      confirm(() -> routineUnderWay = false);
    }
  }

  private RoomEntry entry(byte[] snapshot, double takenAt) {
    Membership membership = services.membership();
    return ownership.entry(membership.self(), takenAt, snapshot, membership);
  }
}
