package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.member.Membership;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the directory and the running rooms in agreement. It adopts rooms that no page came back
 * for, so that they end in their own time, and enters rooms again that have fallen out. Runs on the
 * control context.
 */
public final class Sweeper {
  private static final long EVERY_MS = 5000;

  /** {@code owned} is null in a sweep without a roll call. */
  private record Survey(@Nullable Set<String> owned, Set<String> orphans) {}

  private final Context control;
  private final Directory directory;
  private final Membership membership;
  private final RollCalls rollCalls = new RollCalls();
  private final OwnedRooms rooms;
  private final Admission admission;
  private final Supplier<RoomLoop> loops;
  private Set<String> unattendedBefore = Set.of();
  private Set<String> leftToOthers = Set.of();

  public Sweeper(
      Context control,
      Directory directory,
      Membership membership,
      OwnedRooms rooms,
      Admission admission,
      Supplier<RoomLoop> loops) {
    this.control = control;
    this.directory = directory;
    this.membership = membership;
    this.rooms = rooms;
    this.admission = admission;
    this.loops = loops;
  }

  public void schedule() {
    control.owner().setTimer(EVERY_MS, id -> sweep().onComplete(done -> schedule()));
  }

  private Future<?> sweep() {
    if (!admission.takesPlayers()) {
      unattendedBefore = Set.of();
      return Future.succeededFuture();
    }

    Set<String> runningBefore = Set.copyOf(rooms.codes());
    boolean callsRoll = rollCalls.isDue(membership.nodes().keySet(), membership.term());
    return control
        .executeBlocking(
            () -> new Survey(callsRoll ? directory.owned() : null, directory.orphans()), false)
        .onSuccess(survey -> mend(survey, runningBefore))
        .onFailure(unanswered -> rollCalls.repeat());
  }

  private void mend(Survey survey, Set<String> runningBefore) {
    Set<String> unattended = new HashSet<>(survey.orphans());
    Set<String> owned = survey.owned();
    if (owned != null) {
      for (String code : runningBefore) {
        RoomVerticle room = rooms.running(code);
        if (room != null && !owned.contains(code)) {
          room.confirm();
        }
      }
      unattended.addAll(owned);
      if (!owned.stream().allMatch(rooms::knows)) {
        rollCalls.repeat();
      }
    }
    unattended.removeIf(rooms::knows);
    Set<String> left = new HashSet<>();
    for (String code : unattended) {
      // Pages get a sweep's time to come back, which puts the room on a node that one of them uses.
      if (!unattendedBefore.contains(code) || !admission.takesRooms()) {
        continue;
      }
      // A node with time gets another sweep to come first.
      if (admission.fullness() < 1 || leftToOthers.contains(code)) {
        rooms.claim(code, Directory.Intent.RESTORE, loops.get(), null);
      } else {
        left.add(code);
      }
    }
    leftToOthers = left;
    unattendedBefore = unattended;
  }
}
