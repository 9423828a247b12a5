package dev.roomhub.room.progress;

import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.room.match.Match;
import dev.roomhub.state.ObjectValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * An action waits for the leases that it needs. Any other callback cannot be run again by itself,
 * so its whole turn is held back until the room has them. The turn counts if those profiles are
 * still as the referee saw them, and else the rules begin again from before it.
 */
public final class LeaseCheck {
  public enum Decision {
    TAKE,
    WAIT,
    REPEAT
  }

  private static final double WAIT_MS = 2_000;

  /** After a wait in vain, for which the rules do without that lease. */
  private static final double DO_WITHOUT_MS = 10_000;

  /** Time for the rules to begin again and get to where they were. */
  private static final double REPEAT_MS = 600;

  private final Match match;
  private final RoomProgress progress;
  private final ProfileFeed feed;

  /** The profiles that the turn which is held back has set. */
  private final NavigableMap<String, Holding> needed = new TreeMap<>();

  private double waitEnds;

  LeaseCheck(Match match, RoomProgress progress, ProfileFeed feed) {
    this.match = match;
    this.progress = progress;
    this.feed = feed;
  }

  /** After {@code WAIT}, call it again with the same writes whenever something has happened. */
  public Decision decide(RefereeWrites writes, double now) {
    if (!isWaiting() && !beginsToWait(writes, now)) {
      return Decision.TAKE;
    }
    List<Holding> missing =
        needed.values().stream().filter(holding -> !holding.lease().isHeld()).toList();
    if (!missing.isEmpty() && now < waitEnds && !progress.stalls(now)) {
      missing.forEach(holding -> holding.lease().want(now));
      return Decision.WAIT;
    }
    missing.forEach(holding -> holding.doWithoutLeaseUntil(now + DO_WITHOUT_MS));
    boolean holds = stillHolds(writes);
    if (!holds) {
      needed.values().forEach(holding -> holding.lease().keepUntil(now + REPEAT_MS));
    }
    forget();
    return holds ? Decision.TAKE : Decision.REPEAT;
  }

  public boolean isWaiting() {
    return !needed.isEmpty();
  }

  /** The turn that was held back is gone. */
  public void forget() {
    needed.clear();
  }

  /** Leases are gathered in the order of their persons, so two rooms never wait for each other. */
  boolean canSpare(String person) {
    return isWaiting()
        && (!needed.containsKey(person)
            || needed.headMap(person).values().stream().anyMatch(each -> !each.lease().isHeld()));
  }

  private boolean beginsToWait(RefereeWrites writes, double now) {
    if (writes.writes().isEmpty()) {
      return false;
    }
    boolean lacksOne = false;
    for (ProfileChange change :
        writes.in(match.number()).flatMap(RefereeWrites.Made::assignment).toList()) {
      Holding holding = progress.holdingOf(change.person());
      if (holding != null) {
        needed.put(change.person(), holding);
        lacksOne |=
            feed.leaseAsTold(change.person()) == Lease.Prospect.ELSEWHERE
                && !holding.doesWithoutLease(now);
      }
    }
    if (!lacksOne) {
      forget();
    }
    waitEnds = now + WAIT_MS;
    progress.lookSoon();
    return lacksOne;
  }

  private boolean stillHolds(RefereeWrites writes) {
    Map<String, ObjectValue> profiles = new HashMap<>();
    needed.forEach((person, holding) -> profiles.compute(person, (p, none) -> holding.current()));
    try {
      for (RefereeWrites.Made made : writes.in(match.number()).toList()) {
        ProfileChange change = made.change();
        if (change != null) {
          ProfileChange exact = made.isGain() ? change : change.ifUnchanged();
          profiles.computeIfPresent(made.person(), (person, profile) -> exact.applyTo(profile));
        }
      }
      return true;
    } catch (NotStored conflict) {
      return false;
    }
  }
}
