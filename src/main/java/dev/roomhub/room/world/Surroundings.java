package dev.roomhub.room.world;

import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is round a place in an open world, and what has changed there since the last frame. The room
 * can afford only so many full looks, so in a large one viewers take turns and follow the changes
 * in between.
 */
final class Surroundings {
  /** What came into view at the radius leaves it only this much further out. */
  static final double HYSTERESIS = 1.2;

  private static final double LOOKS_A_SECOND = 4_000;

  /** For all viewers together, which bounds the time and memory that a crowd in one spot takes. */
  private static final int IN_ALL_VIEWS = 400_000;

  /** A body has a new version, or with {@code after} null has gone. */
  record Change(@Nullable Body before, @Nullable Body after, Object key) {}

  private final Spec spec;
  private final Roster roster;
  private final Poses poses;
  private final Things things;
  private final PerMember<@Nullable Pose> inLastFrame;
  private final Nearby<Body> bodiesFound = new Nearby<>();
  private final Nearby<Change> changesFound = new Nearby<>();

  private List<Change> changes = List.of();
  private List<Change> nextChanges = new ArrayList<>();
  private @Nullable Grid<Body> bodyGrid;
  private @Nullable Grid<Change> changeGrid;
  private long frame;
  private long ticks;
  private boolean atTick;

  Surroundings(Spec spec, Roster roster, Poses poses, Things things) {
    this.spec = spec;
    this.roster = roster;
    this.poses = poses;
    this.things = things;
    inLastFrame = roster.perMember(member -> null);
  }

  @SuppressWarnings("ReferenceEquality") // Each version of a body is its own object.
  void nextFrame(boolean isTick) {
    changes = nextChanges;
    nextChanges = new ArrayList<>();
    things.takeChanges((id, before) -> changes.add(new Change(before, things.get(id), id)));
    for (Member member : roster.members()) {
      Pose pose = poses.of(member);
      if (hasPlace(member) && pose != inLastFrame.of(member)) {
        changes.add(new Change(inLastFrame.of(member), pose, member));
        inLastFrame.set(member, pose);
      }
    }
    bodyGrid = null;
    changeGrid = null;
    frame++;
    ticks += isTick ? 1 : 0;
    atTick = isTick;
  }

  /** No page draws a player whose setup has yet to run, and all of those stand on one point. */
  private boolean hasPlace(Member member) {
    return member.hasBeenWelcomed() && (!member.hasLoop() || poses.of(member).isReady());
  }

  void left(Member member) {
    nextChanges.add(new Change(inLastFrame.of(member), null, member));
  }

  /** Rises by one with each set of changes. */
  long frame() {
    return frame;
  }

  long ticks() {
    return ticks;
  }

  /** A slow reader gets no frame at some ticks, which may be all those of its turns. */
  boolean isTurnToLook(Member viewer, long lookedAtTick) {
    long every = (long) Math.ceil(roster.members().size() * spec.rate() / LOOKS_A_SECOND);
    boolean isOverdue = ticks - lookedAtTick > every;
    return every <= 1 || isOverdue || (atTick && (ticks + viewer.number()) % every == 0);
  }

  /** How many players and things one viewer may have in view. */
  int mostInView() {
    return IN_ALL_VIEWS / roster.members().size();
  }

  Nearby<Body> bodiesAround(double x, double y, double now) {
    if (bodyGrid == null) {
      bodyGrid = new Grid<>(spec.view() * HYSTERESIS);
      for (Thing thing : things.all()) {
        place(bodyGrid, thing, thing, now);
      }
      for (Member member : roster.members()) {
        if (hasPlace(member)) {
          place(bodyGrid, poses.of(member), poses.of(member), now);
        }
      }
    }
    bodyGrid.search(x, y, bodiesFound);
    return bodiesFound;
  }

  /** A change is found both where its body was and where that is now, and so maybe twice. */
  Nearby<Change> changesAround(double x, double y, double now) {
    if (changeGrid == null) {
      changeGrid = new Grid<>(spec.view() * HYSTERESIS);
      for (Change change : changes) {
        place(changeGrid, change, change.before(), now);
        place(changeGrid, change, change.after(), now);
      }
    }
    changeGrid.search(x, y, changesFound);
    return changesFound;
  }

  private static <T> void place(Grid<T> grid, T item, @Nullable Body at, double now) {
    if (at != null) {
      grid.add(item, at.x(now), at.y(now));
    }
  }
}
