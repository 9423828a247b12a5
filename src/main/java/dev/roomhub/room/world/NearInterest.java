package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.world.Surroundings.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one viewer of an open world has been sent. It gets what changed within the view radius, and
 * everything there again every few seconds. It has a budget of bytes: in a crowd the nearest go
 * first and the rest wait, so the picture gets coarser but no socket backs up.
 */
final class NearInterest extends Interest {
  private static final double REFRESH_MS = 5_000;

  /** Bytes a second. Predicted players send so seldom that they need a tenth of the others'. */
  private static final double PREDICTED_BUDGET = 2_500;

  /** What far updates take beyond the first comes out of that, up to the second. */
  private static final double FREE_FAR_BYTES = 900;

  private static final double MOST_FAR_BYTES = 1_400;

  private static final double INTERPOLATED_BUDGET = 28_000;

  /** A crowd raises the budget to this much for each player in it. */
  private static final double BUDGET_FOR_A_PLAYER = 60;

  private static final int MOST_PLAYERS_IN_BUDGET = 256;

  /** How many seconds of the budget can be saved up. */
  private static final double BURST_SECONDS = 3;

  /**
   * Refreshers leave this many seconds' worth unspent, and news leaves a part that grows with its
   * distance. So neither holds up what is close by.
   */
  private static final double RESERVE_SECONDS = 1;

  /** A viewer who ran out waits for this many seconds' worth, which spares a crowd most looks. */
  private static final double REFILL_SECONDS = 0.15;

  /** What has waited this long goes ahead of fresh news with half its squared distance. */
  private static final double PATIENCE_MS = 250;

  /** A player who has come this many radii since the last look, as by a jump, looks at once. */
  private static final double STRIDE = 0.1;

  private static final long SEEN_BYTES = 112;

  /** One thing or player that is in view. */
  private static final class Seen {
    /** What the viewer has; null while it has nothing. */
    @Nullable Body sent;

    double sentAt;
    Body latest;

    /** The last frame for which it was in view. */
    long frame;

    double rank;

    Seen(Body latest, double now) {
      this.latest = latest;
      sentAt = now;
    }

    @SuppressWarnings("ReferenceEquality") // Each version of a body is its own object.
    boolean isNews() {
      return sent != latest;
    }
  }

  private final Member member;
  private final Spec spec;
  private final Poses poses;
  private final Surroundings surroundings;
  private final FarUpdates farUpdates;

  /** In order of arrival, so that the same inputs make the same frames. */
  private final Map<Object, Seen> inView = new LinkedHashMap<>();

  private long followedFrame;
  private long lookedAtTick;
  private double lookedFromX;
  private double lookedFromY;

  /** Where its view ends. That is closer in while there is more round it than it may have. */
  private double squaredEdge;

  private boolean isCrammed;
  private int playersInView;
  private double allowance;
  private double allowanceAt;
  private boolean ranOut;

  NearInterest(
      Member viewer,
      Spec spec,
      Things things,
      Poses poses,
      Surroundings surroundings,
      FarUpdates farUpdates) {
    super(viewer.number(), things);
    member = viewer;
    this.spec = spec;
    this.poses = poses;
    this.surroundings = surroundings;
    this.farUpdates = farUpdates;
  }

  long heapBytes() {
    return SEEN_BYTES * inView.size();
  }

  @Override
  void madeByViewer(Thing thing) {
    Seen seen = inView.computeIfAbsent(thing.id(), id -> new Seen(thing, thing.time()));
    seen.sent = thing;
    seen.latest = thing;
  }

  @Override
  void forget(String id) {
    inView.remove(id);
  }

  @Override
  public void writeWhole(FrameWriter copy, double now) {
    inView.clear();
    allowance = budget() * BURST_SECONDS;
    allowanceAt = now;
    write(copy, true, now);
  }

  @Override
  public void writeNews(FrameWriter frame, double now) {
    allowance =
        Math.min(budget() * BURST_SECONDS, allowance + budget() * (now - allowanceAt) / 1000);
    allowanceAt = now;
    boolean hasTurn = surroundings.isTurnToLook(member, lookedAtTick);
    boolean waits = (ranOut && allowance < budget() * REFILL_SECONDS) || (isCrammed && !hasTurn);
    if (!waits) {
      write(frame, hasTurn || followedFrame != surroundings.frame() - 1, now);
    }
  }

  private void write(FrameWriter frame, boolean mustLook, double now) {
    int before = frame.size();
    Pose own = poses.of(member);
    double x = own.x(now);
    double y = own.y(now);
    double strideX = (x - lookedFromX) / spec.view();
    double strideY = (y - lookedFromY) / spec.view();
    boolean hasStridden = strideX * strideX + strideY * strideY > STRIDE * STRIDE;
    followedFrame = surroundings.frame();
    List<Seen> due = new ArrayList<>();
    if (mustLook || hasStridden) {
      look(frame, x, y, due, now);
    } else {
      followChanges(frame, x, y, due, now);
    }
    due.sort(Comparator.comparingDouble(seen -> seen.rank));
    double reserve = budget() * RESERVE_SECONDS;
    for (Seen seen : due) {
      double share = seen.isNews() ? Math.min(1, seen.rank * PATIENCE_MS) : 1;
      if (allowance - (frame.size() - before) > share * reserve) {
        send(frame, seen, now);
      }
    }
    allowance -= frame.size() - before;
    ranOut = allowance <= 0;
  }

  private double budget() {
    double far = Math.min(farUpdates.bytesASecond(), MOST_FAR_BYTES);
    double least =
        spec.predict() ? PREDICTED_BUDGET - Math.max(0, far - FREE_FAR_BYTES) : INTERPOLATED_BUDGET;
    return Math.max(least, Math.min(playersInView, MOST_PLAYERS_IN_BUDGET) * BUDGET_FOR_A_PLAYER);
  }

  /** Goes through all that is round the viewer, and tells it what has left its view. */
  private void look(FrameWriter frame, double x, double y, List<Seen> due, double now) {
    lookedAtTick = surroundings.ticks();
    lookedFromX = x;
    lookedFromY = y;
    Nearby<Body> around = surroundings.bodiesAround(x, y, now);
    double edge = spec.view() * Surroundings.HYSTERESIS;
    int most = surroundings.mostInView();
    isCrammed = around.size() > most;
    squaredEdge = isCrammed ? around.squaredRadiusOfNearest(most, edge * edge) : edge * edge;
    for (int i = 0; i < around.size(); i++) {
      keepInView(around.get(i), around.squaredDistance(i), due, now);
    }
    playersInView = 0;
    for (Iterator<Seen> each = inView.values().iterator(); each.hasNext(); ) {
      Seen seen = each.next();
      if (seen.frame != followedFrame) {
        each.remove();
        writeDeparture(frame, seen, now);
      } else if (seen.latest instanceof Pose) {
        playersInView++;
      }
    }
  }

  /** What only drifts in or out, and what was left unsent, waits for the next look. */
  private void followChanges(FrameWriter frame, double x, double y, List<Seen> due, double now) {
    Nearby<Change> changes = surroundings.changesAround(x, y, now);
    for (int i = 0; i < changes.size(); i++) {
      Body body = changes.get(i).after();
      if (body == null || !keepInView(body, body.squaredDistance(x, y, now), due, now)) {
        Seen gone = inView.remove(changes.get(i).key());
        if (gone != null) {
          writeDeparture(frame, gone, now);
        }
      }
    }
  }

  /** Adds the body to {@code due} if the viewer should be sent it. False when it is out of view. */
  private boolean keepInView(Body body, double squaredDistance, List<Seen> due, double now) {
    if (!(squaredDistance <= squaredEdge) || member.equals(body.key())) {
      return false;
    }
    double reach = squaredDistance / squaredRadius();
    Seen seen = inView.get(body.key());
    if (seen == null) {
      // Twice, since those who are about to leave still count. Only a heap on one point gets there.
      if (reach > 1 || inView.size() >= 2 * surroundings.mostInView()) {
        return false;
      }
      seen = new Seen(body, now);
      inView.put(body.key(), seen);
    }
    seen.latest = body;
    if (seen.frame != followedFrame && (seen.isNews() || now - seen.sentAt >= REFRESH_MS)) {
      seen.rank = rank(seen, reach, now);
      due.add(seen);
    }
    seen.frame = followedFrame;
    return true;
  }

  /** Within this, something comes into view. */
  private double squaredRadius() {
    return isCrammed
        ? squaredEdge / (Surroundings.HYSTERESIS * Surroundings.HYSTERESIS)
        : spec.view() * spec.view();
  }

  /** Lowest first: near before far, long overdue before just sent, news before a refresher. */
  private static double rank(Seen seen, double reach, double now) {
    double waited = Math.max(0, now - seen.sentAt);
    if (!seen.isNews()) {
      waited = (waited - REFRESH_MS) / 10;
    }
    return (reach + 0.02) / (waited + PATIENCE_MS);
  }

  private static void send(FrameWriter frame, Seen seen, double now) {
    if (seen.latest instanceof Pose pose
        && seen.sent instanceof Pose had
        && pose.hasJumpedSince(had)) {
      frame.section(pose.section(true, true));
    } else {
      frame.section(seen.latest.section());
    }
    seen.sent = seen.latest;
    seen.sentAt = now;
  }

  private void writeDeparture(FrameWriter frame, Seen seen, double now) {
    if (seen.sent instanceof Pose had) {
      frame.far(had.member().number());
      // While a player is near, a page passes over its digests, and those are not repeated.
      if (spec.isWide() && poses.isAheadOf(had)) {
        frame.section(poses.of(had.member()).farSection());
      }
    } else if (seen.sent instanceof Thing thing && !thing.hasEnded(now)) {
      boolean removed = things().wasRemoved(thing.id());
      frame.gone(thing.id(), removed ? outcome(thing.id()) : Gone.OUT_OF_SIGHT);
    }
  }
}
