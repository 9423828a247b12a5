package dev.roomhub.room.progress;

import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.Stored;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Has the room's {@link RoomProgress} keep the profiles that a referee needs, and says who has to
 * wait for them.
 */
public final class ProgressLink implements MemberListener {
  /** How long an empty room stays open for the rules to see its last player off. */
  private static final double LAST_TURN_MS = 6_000;

  private static final double REVIEW_MS = 1_000;
  private final Referee referee;
  private final Match match;
  private final RoomProgress progress;
  private final Persons persons;
  private final ProfileFeed feed;
  private final ProfileWait line;
  private final LeaseCheck leaseCheck;
  private final EntryIntake intake;
  private long usedPersons = -1;
  private boolean hasNewLeases;
  private double reviewAt;
  private double lastLeftAt;

  public ProgressLink(
      Referee referee,
      Roster roster,
      Match match,
      Actions actions,
      News news,
      RoomProgress progress,
      int maxPlayers) {
    this.referee = referee;
    this.match = match;
    this.progress = progress;
    persons = new Persons(roster);
    feed = new ProfileFeed(roster, persons, progress);
    line = new ProfileWait(progress, maxPlayers);
    leaseCheck = new LeaseCheck(match, progress, feed);
    intake = new EntryIntake(referee, roster, match, actions, news, progress, persons, feed);
  }

  public LeaseCheck leaseCheck() {
    return leaseCheck;
  }

  public EntryIntake intake() {
    return intake;
  }

  /** Its part of a snapshot. */
  public Stored leavers() {
    return persons;
  }

  @Override
  public void joined(Member member) {
    persons.joined(member);
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    feed.linked(member, join);
    if (keepsAny()) {
      progress.arrives(join);
    }
  }

  @Override
  public void left(Member member, double now) {
    if (keepsAny()) {
      persons.left(member);
      lastLeftAt = now;
    }
  }

  /**
   * True when the join has to wait for its profile. Between matches none has, since the next start
   * does.
   */
  public boolean holds(long link, Join join, double now) {
    boolean needsProfile =
        keepsProfiles() && !join.resume() && match.phase() == Match.Phase.PLAYING;
    return needsProfile && line.holds(link, join, now);
  }

  public Map<Long, Join> released(double now) {
    return line.release(now);
  }

  public void forget(long link) {
    line.forget(link);
  }

  public int waitingJoins() {
    return line.size();
  }

  /** Whether a room that nobody is in has to stay open for now. */
  public boolean needsRoom(double now) {
    return line.size() > 0 || (persons.hasUnheardLeaves() && now - lastLeftAt < LAST_TURN_MS);
  }

  /** Call it after any input, ahead of the checkpoint that may be due. */
  public void proceed(double now) {
    intake.releaseResultIfDue(now);
    if (!keepsAny() && progress.isIdle()) {
      return;
    }
    // Profiles also come and go with refused joins, given-up leases and edited rules.
    if (usedPersons != persons.changes() || referee.needsCopy() || now >= reviewAt) {
      usedPersons = persons.changes();
      reviewAt = now + REVIEW_MS;
      Set<String> inUse = keepsProfiles() ? persons.active() : new HashSet<>();
      line.persons().forEach(inUse::add);
      progress.use(inUse, Set.copyOf(persons.all().values()), now);
    }
    if (progress.isDue(now)) {
      progress.proceed(person -> !referee.isInTurn() || leaseCheck.canSpare(person), now);
      hasNewLeases = keepsProfiles() && feed.hasNewLeases(now);
    }
  }

  public void tellPages() {
    if (keepsProfiles()) {
      feed.tellPages();
    }
  }

  /** Rules that begin, or begin a match, wait for the profiles that they may read. */
  public boolean keepsRulesWaiting(double now) {
    return keepsProfiles()
        && referee.needsCopy()
        && persons.all().values().stream()
            .map(progress::holdingOf)
            .anyMatch(holding -> holding != null && !holding.isReady(now));
  }

  public boolean callsForTurn() {
    return intake.hasMail() || persons.hasUnheardLeaves() || hasNewLeases;
  }

  public void addTo(Turn turn, double now) {
    hasNewLeases = false;
    if (!keepsAny()) {
      return;
    }
    feed.addTo(turn, referee.needsCopy(), now);
    intake.addTo(turn);
    persons.turnBegins();
  }

  private boolean keepsAny() {
    return referee.keeps() != RefereeRules.Keeps.NOTHING;
  }

  private boolean keepsProfiles() {
    return referee.keeps() == RefereeRules.Keeps.PROFILES;
  }
}
