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
import dev.roomhub.state.Limits;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where players and things are. With a view radius this decides who is near whom, at a cost that
 * grows with how many are near and not with the square of the room.
 */
public final class World implements MemberListener {
  /** A thing ends once it is this many radii from every player. */
  private static final double LOST_AT = 2;

  /** A new thing may start out of anyone's reach: its maker's position can be on its way. */
  private static final double NEW_THING_MS = 3_000;

  private static final double SWEEP_MS = 1_000;

  /** What each member's {@link Interest} holds of one thing. */
  private static final long KNOWN_THING_BYTES = 48;

  private final Spec spec;
  private final Roster roster;
  private final Things things;
  private final Poses poses;
  private final Surroundings surroundings;
  private final FarUpdates farUpdates;
  private final PerMember<@Nullable Interest> interests;

  private double sweptAt;

  /** Some things may be those of players who have left. So it is in a room that is restored. */
  private boolean hasOrphans = true;

  public World(Spec spec, Roster roster, PlayerSources players, Things things) {
    this.spec = spec;
    this.roster = roster;
    this.things = things;
    poses = new Poses(spec, roster, players);
    surroundings = new Surroundings(spec, roster, poses, things);
    farUpdates = new FarUpdates(spec, roster, poses);
    poses.tell(farUpdates);
    interests = roster.perMember(member -> null);
  }

  /** An open world with so many players that what concerns them all is done once a frame. */
  public boolean isCrowded() {
    return hasView() && roster.members().size() > Limits.PLAYERS;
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
            ? new NearInterest(member, spec, things, poses, surroundings, farUpdates)
            : new FullInterest(member.number(), things));
  }

  @Override
  public void dropped(Member member) {
    interests.reset(member);
  }

  public long heapBytes() {
    return things.heapBytes()
        + (hasView()
            ? roster.sum(
                each -> interests.of(each) instanceof NearInterest near ? near.heapBytes() : 0)
            : KNOWN_THING_BYTES * things.all().size() * roster.members().size());
  }

  /** The part of that which no full copy has. */
  public long bytesOutOfView() {
    return hasView() ? heapBytes() : 0;
  }

  /** Call it before writing frames: things have moved since the last ones. */
  public void moved(boolean atTick) {
    if (hasView()) {
      surroundings.nextFrame(atTick);
    }
  }

  /** The part of a full copy that has every player, near or not. */
  public void writeEveryone(FrameWriter copy) {
    roster.members().forEach(member -> copy.section(farSectionOf(member)));
  }

  public byte[] farSectionOf(Member member) {
    return poses.of(member).farSection();
  }

  /** Passes on the sections that every page is due, wherever it is. Call it once a tick. */
  public void sendFarUpdates(Consumer<byte[]> sections, double now) {
    if (hasView()) {
      farUpdates.send(sections, now);
    }
  }

  /** Ends the things whose life is up, and those that are far from everyone. */
  public void sweep(double now) {
    passOnOrphans(now);
    double shotsEnded = now - (hasView() ? 0 : Limits.SHOT_KEPT_MS);
    things.endAll(thing -> thing.hasEnded(now) && (!thing.isShot() || thing.hasEnded(shotsEnded)));
    if (hasView() && now - sweptAt >= SWEEP_MS) {
      sweptAt = now;
      Grid<Member> players = new Grid<>(spec.view() * LOST_AT);
      for (Member member : roster.members()) {
        players.add(member, poses.of(member).x(now), poses.of(member).y(now));
      }
      things.endAll(
          thing ->
              now - thing.time() > NEW_THING_MS
                  && !players.hasAnyInReach(thing.x(now), thing.y(now)));
    }
  }

  @Override
  public void left(Member leaver, double now) {
    if (hasView()) {
      surroundings.left(leaver);
      farUpdates.left(leaver);
    }
    hasOrphans = true;
    // When a crowd leaves together, its things would else pass from each leaver to the next.
    if (!isCrowded()) {
      passOnOrphans(now);
    }
  }

  /** A leaver's shots end, and each of its other things passes to the nearest player. */
  private void passOnOrphans(double now) {
    if (!hasOrphans) {
      return;
    }
    hasOrphans = false;
    // A referee has the number 0.
    List<Thing> orphans = things.endAllOf(owner -> owner > 0 && roster.byNumber(owner) == null);
    if (orphans.isEmpty()) {
      return;
    }
    Heirs heirs = new Heirs(roster.people(), poses, now);
    for (Thing thing : orphans) {
      Member heir = thing.isShot() ? null : heirs.nearestTo(thing.x(now), thing.y(now));
      if (heir != null && !things.isFull(heir.number())) {
        things.put(thing.passedTo(heir.number()));
      }
    }
  }
}
