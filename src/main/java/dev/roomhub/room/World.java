package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.control.Spec;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where players and things are. With a view radius this decides who is near whom, at a cost that
 * grows with how many are near and not with the square of the room.
 */
final class World {
  /** What came into view at the radius leaves it only this much further out. */
  static final double HYSTERESIS = 1.2;

  /** A thing ends once it is this many radii from every player. */
  private static final double LOST_AT = 2;

  /** A new thing may start out of anyone's reach: its maker's position can be on its way. */
  private static final double NEW_THING_MS = 3_000;

  private static final double SWEEP_MS = 1_000;

  /** Everyone hears of 20 players a second, in turn, and of each at most once a second. */
  private static final double TURN_MS = 50;

  private static final double ROUND_MS = 1_000;

  private final Spec spec;
  private final Roster roster;
  private final Things things;
  private @Nullable Grid<Body> grid;
  private double sweptAt;
  private int turn;
  private double turnAt;
  private double roundAt;

  World(Spec spec, Roster roster, Things things) {
    this.spec = spec;
    this.roster = roster;
    this.things = things;
  }

  boolean hasView() {
    return spec.view() > 0;
  }

  Sight newSight() {
    return hasView() ? new NearSight(this, spec, things) : new FullSight(things);
  }

  /** Call it before writing frames: things have moved since the last ones. */
  void moved() {
    grid = null;
  }

  List<List<Body>> around(double x, double y, double now) {
    if (grid == null) {
      Grid<Body> fresh = new Grid<>(spec.view() * HYSTERESIS, now);
      things.all().forEach(fresh::add);
      for (Member member : roster.members) {
        if (member.hasBeenWelcomed) {
          fresh.add(member.pose(spec));
        }
      }
      grid = fresh;
    }
    return grid.around(x, y);
  }

  void writeEveryone(FrameWriter copy) {
    roster.members.forEach(member -> copy.section(member.pose(spec).section(false, false)));
  }

  /** The slow update for far pages whose turn has come, encoded once for all; or null. */
  byte @Nullable [] nextFarUpdate(double now) {
    if (turn >= roster.members.size() && now - roundAt >= ROUND_MS) {
      turn = 0;
      roundAt = now;
    }
    while (turn < roster.members.size() && now - turnAt >= TURN_MS / 2) {
      Member member = roster.members.get(turn++);
      Pose pose = member.pose(spec);
      if (member.hasBeenWelcomed && member.takeFarNews()) {
        turnAt = now;
        return pose.section(false, false);
      }
    }
    return null;
  }

  /** Ends the things whose life is up, and those that are far from everyone. */
  void sweep(double now) {
    things.endAll(thing -> thing.endsAt <= now);
    if (hasView() && now - sweptAt >= SWEEP_MS) {
      sweptAt = now;
      double reach = spec.view() * LOST_AT;
      Grid<Pose> players = new Grid<>(reach, now);
      roster.members.forEach(member -> players.add(member.pose(spec)));
      things.endAll(
          thing ->
              now - thing.time > NEW_THING_MS
                  && players.around(thing.x(now), thing.y(now)).stream()
                      .flatMap(List::stream)
                      .noneMatch(pose -> distance(pose, thing, now) <= reach));
    }
  }

  /** A leaver's shots end, and each of its other things passes to the nearest player. */
  void bequeath(Member leaver, double now) {
    List<Pose> heirs =
        roster.present().stream()
            .filter(member -> member.hasBeenWelcomed)
            .map(member -> member.pose(spec))
            .toList();
    for (Thing thing : things.endAll(each -> each.owner == leaver.number)) {
      heirs.stream()
          .min(Comparator.comparingDouble(pose -> distance(pose, thing, now)))
          .filter(heir -> !thing.isShot())
          .ifPresent(
              heir ->
                  things.put(new Thing(thing.id, heir.member.number, thing.time, thing.fields)));
    }
  }

  private static double distance(Body one, Body other, double now) {
    return Math.sqrt(one.squaredDistance(other.x(now), other.y(now), now));
  }
}
