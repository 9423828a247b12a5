package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.sources.Source;
import dev.roomhub.state.Limits;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where players and things are. With a view radius this decides who is near whom, at a cost that
 * grows with how many are near and not with the square of the room.
 */
public final class World implements MemberListener {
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

  /** What each member's {@link Interest} holds of one thing. */
  private static final long KNOWN_THING_BYTES = 48;

  /** A player's latest pose, and whether far pages have yet to hear of it. */
  private static final class Placement {
    @Nullable Pose pose;
    boolean hasFarNews;

    boolean takeFarNews() {
      boolean had = hasFarNews;
      hasFarNews = false;
      return had;
    }
  }

  private final Spec spec;
  private final Roster roster;
  private final PlayerSources players;
  private final Things things;
  private final double frameMs;
  private final PerMember<Placement> placements;
  private final PerMember<@Nullable Interest> interests;
  private @Nullable Grid<Body> grid;
  private double sweptAt;
  private int turn;
  private double turnAt;
  private double roundAt;

  public World(Spec spec, Roster roster, PlayerSources players, Things things, double frameMs) {
    this.spec = spec;
    this.roster = roster;
    this.players = players;
    this.things = things;
    this.frameMs = frameMs;
    placements = roster.perMember(member -> new Placement());
    interests = roster.perMember(member -> null);
  }

  public boolean hasView() {
    return spec.view() > 0;
  }

  /** Of a member who is connected. */
  public Interest interestOf(Member member) {
    return Objects.requireNonNull(interests.of(member));
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    interests.set(
        member,
        hasView()
            ? new NearInterest(member, this, spec, things)
            : new FullInterest(member.number(), things));
  }

  @Override
  public void dropped(Member member) {
    interests.reset(member);
  }

  public long heapBytes() {
    return things.heapBytes() + KNOWN_THING_BYTES * things.all().size() * roster.members().size();
  }

  Pose poseOf(Member member) {
    Placement placement = placements.of(member);
    Source fields = players.of(member);
    if (placement.pose == null || !placement.pose.shows(fields.latest())) {
      placement.pose = new Pose(member, fields, spec);
      placement.hasFarNews = true;
    }
    return placement.pose;
  }

  /** Call it before writing frames: things have moved since the last ones. */
  public void moved() {
    grid = null;
  }

  List<List<Body>> around(double x, double y, double now) {
    if (grid == null) {
      Grid<Body> fresh = new Grid<>(spec.view() * HYSTERESIS, now);
      things.all().forEach(fresh::add);
      for (Member member : roster.members()) {
        if (member.hasBeenWelcomed()) {
          fresh.add(poseOf(member));
        }
      }
      grid = fresh;
    }
    return grid.around(x, y);
  }

  void writeEveryone(FrameWriter copy) {
    roster.members().forEach(member -> copy.section(poseOf(member).section(false, false)));
  }

  /** The slow update for far pages whose turn has come, encoded once for all; or null. */
  public byte @Nullable [] nextFarUpdate(double now) {
    if (turn >= roster.members().size() && now - roundAt >= ROUND_MS) {
      turn = 0;
      roundAt = now;
    }
    while (turn < roster.members().size() && now - turnAt >= TURN_MS - frameMs / 2) {
      Member member = roster.members().get(turn++);
      Pose pose = poseOf(member);
      if (member.hasBeenWelcomed() && placements.of(member).takeFarNews()) {
        turnAt = now;
        return pose.section(false, false);
      }
    }
    return null;
  }

  /** Ends the things whose life is up, and those that are far from everyone. */
  public void sweep(double now) {
    double shotsEnded = now - (hasView() ? 0 : Limits.SHOT_KEPT_MS);
    things.endAll(thing -> thing.hasEnded(now) && (!thing.isShot() || thing.hasEnded(shotsEnded)));
    if (hasView() && now - sweptAt >= SWEEP_MS) {
      sweptAt = now;
      double reach = spec.view() * LOST_AT;
      Grid<Pose> poses = new Grid<>(reach, now);
      roster.members().forEach(member -> poses.add(poseOf(member)));
      things.endAll(
          thing ->
              now - thing.time() > NEW_THING_MS
                  && poses.around(thing.x(now), thing.y(now)).stream()
                      .flatMap(List::stream)
                      .noneMatch(pose -> distance(pose, thing, now) <= reach));
    }
  }

  /** A leaver's shots end, and each of its other things passes to the nearest player. */
  @Override
  public void left(Member leaver, double now) {
    List<Pose> heirs =
        roster.present().stream()
            .filter(member -> member.hasBeenWelcomed() && !member.isBot())
            .map(member -> poseOf(member))
            .toList();
    for (Thing thing : things.endAll(each -> each.owner() == leaver.number())) {
      heirs.stream()
          .min(Comparator.comparingDouble(pose -> distance(pose, thing, now)))
          .filter(heir -> !thing.isShot())
          .ifPresent(heir -> things.put(thing.passedTo(heir.memberNumber())));
    }
  }

  private static double distance(Body one, Body other, double now) {
    return Math.sqrt(one.squaredDistance(other.x(now), other.y(now), now));
  }
}
