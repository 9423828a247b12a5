package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.FrameWriter.Gone;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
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

  private static final double INTERPOLATED_BUDGET = 28_000;

  /** A crowd raises the budget to this much for each player in it. */
  private static final double BUDGET_FOR_A_PLAYER = 60;

  /** How many seconds of the budget can be saved up. */
  private static final double BURST_SECONDS = 3;

  /** Refreshers leave this many seconds' worth unspent, so that they never hold news up. */
  private static final double RESERVE_SECONDS = 1;

  /** A viewer who ran out waits for this many seconds' worth, which spares a crowd most looks. */
  private static final double REFILL_SECONDS = 0.15;

  /** One thing or player that is in view. */
  private static final class Seen {
    /** What the viewer has; null while it has nothing. */
    @Nullable Body sent;

    double sentAt;
    Body latest;
    long look;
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
  private final World world;
  private final Spec spec;

  /** In order of arrival, so that the same inputs make the same frames. */
  private final Map<Object, Seen> inView = new LinkedHashMap<>();

  private long looks;
  private int playersInView;
  private double allowance;
  private double allowanceAt;
  private boolean ranOut;

  NearInterest(Member viewer, World world, Spec spec, Things things) {
    super(viewer.number(), things);
    member = viewer;
    this.world = world;
    this.spec = spec;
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
    world.writeEveryone(copy);
    allowance = budget() * BURST_SECONDS;
    writeNews(copy, now);
  }

  @Override
  public void writeNews(FrameWriter frame, double now) {
    allowance =
        Math.min(budget() * BURST_SECONDS, allowance + budget() * (now - allowanceAt) / 1000);
    allowanceAt = now;
    if (ranOut && allowance < budget() * REFILL_SECONDS) {
      return;
    }
    List<Seen> due = look(now);
    int before = frame.size();
    writeDepartures(frame, now);
    due.sort(Comparator.comparingDouble(seen -> seen.rank));
    double reserve = budget() * RESERVE_SECONDS;
    for (Seen seen : due) {
      if (allowance - (frame.size() - before) > (seen.isNews() ? 0 : reserve)) {
        send(frame, seen, now);
      }
    }
    allowance -= frame.size() - before;
    ranOut = allowance <= 0;
  }

  private double budget() {
    double least = spec.predict() ? PREDICTED_BUDGET : INTERPOLATED_BUDGET;
    return Math.max(least, playersInView * BUDGET_FOR_A_PLAYER);
  }

  /** Marks all that is in view, and returns what of it the viewer should be sent. */
  @SuppressWarnings("ReferenceEquality") // Each version of a body is its own object.
  private List<Seen> look(double now) {
    looks++;
    playersInView = 0;
    Pose own = world.poseOf(member);
    double x = own.x(now);
    double y = own.y(now);
    double squaredRadius = spec.view() * spec.view();
    List<Seen> due = new ArrayList<>();
    for (List<Body> cell : world.around(x, y, now)) {
      for (Body body : cell) {
        double reach = body.squaredDistance(x, y, now) / squaredRadius;
        Seen seen = body == own ? null : keepInView(body, reach, now);
        if (seen != null && (seen.isNews() || now - seen.sentAt >= REFRESH_MS)) {
          seen.rank = rank(seen, reach, now);
          due.add(seen);
        }
      }
    }
    return due;
  }

  /** {@code reach} is the square of the distance in radii. Null when it is out of view. */
  private @Nullable Seen keepInView(Body body, double reach, double now) {
    if (!(reach <= World.HYSTERESIS * World.HYSTERESIS)) {
      return null;
    }
    Seen seen = inView.get(body.key());
    if (seen == null && reach <= 1) {
      seen = new Seen(body, now);
      inView.put(body.key(), seen);
    }
    if (seen != null) {
      seen.look = looks;
      seen.latest = body;
      playersInView += body instanceof Pose ? 1 : 0;
    }
    return seen;
  }

  /** Lowest first: near before far, long overdue before just sent, news before a refresher. */
  private static double rank(Seen seen, double reach, double now) {
    double waited = Math.max(0, now - seen.sentAt);
    if (!seen.isNews()) {
      waited = (waited - REFRESH_MS) / 10;
    }
    return (reach + 0.02) / (waited + 250);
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

  private void writeDepartures(FrameWriter frame, double now) {
    for (Iterator<Seen> each = inView.values().iterator(); each.hasNext(); ) {
      Seen seen = each.next();
      if (seen.look == looks) {
        continue;
      }
      each.remove();
      if (seen.sent instanceof Pose pose) {
        frame.far(pose.memberNumber());
      } else if (seen.sent instanceof Thing thing && !thing.hasEnded(now)) {
        boolean removed = things().wasRemoved(thing.id());
        frame.gone(thing.id(), removed ? outcome(thing.id()) : Gone.OUT_OF_SIGHT);
      }
    }
  }
}
