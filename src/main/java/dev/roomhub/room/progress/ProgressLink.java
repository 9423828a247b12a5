package dev.roomhub.room.progress;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.codec.Json;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins a referee and its players to the room's {@link RoomProgress}. */
public final class ProgressLink implements MemberListener {
  /** A result waits this long for its scores, so that a page which then asks finds them. */
  private static final double RESULT_WAIT_MS = 250;

  /** How long an empty room stays open for the rules to see its last player off. */
  private static final double LAST_TURN_MS = 2_000;

  private static final double REVIEW_MS = 1_000;
  private static final String TOO_LATE = "Another match has begun since that write.";

  /** An entry whose caller is in the present run of the rules. */
  private record Awaited(long number, long id, long epoch) {}

  private final Referee referee;
  private final Roster roster;
  private final Match match;
  private final Actions actions;
  private final News news;
  private final RoomProgress progress;
  private final Persons persons;
  private final ProfileFeed feed;
  private final ProfileWait line;
  private final Deque<Awaited> awaited = new ArrayDeque<>(0);
  private final List<String> mail = new ArrayList<>(0);
  private long usedPersons = -1;
  private double reviewAt;
  private String toldSpace = "";
  private long resultAwaits;
  private double resultWaitEnds;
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
    this.roster = roster;
    this.match = match;
    this.actions = actions;
    this.news = news;
    this.progress = progress;
    persons = new Persons(roster);
    feed = new ProfileFeed(roster, persons, progress);
    line = new ProfileWait(progress, maxPlayers);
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
    if (now >= resultWaitEnds || progress.journal().isDoneWith(resultAwaits)) {
      news.holdForDatabase(false);
    }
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
    progress.proceed(!referee.isInTurn(), now);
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

  public boolean callsForTurn(double now) {
    return !mail.isEmpty()
        || persons.hasUnheardLeaves()
        || (keepsProfiles() && feed.hasNewLeases(now));
  }

  public void addTo(Turn turn, double now) {
    if (!keepsAny()) {
      return;
    }
    feed.addTo(turn, referee.needsCopy(), now);
    ObjectNode space = Json.message("space").put("bytes", progress.journal().space());
    String spaceNow = space.put("full", progress.isFull()).toString();
    if (referee.needsCopy() || !spaceNow.equals(toldSpace)) {
      toldSpace = spaceNow;
      turn.add(spaceNow);
    }
    mail.forEach(turn::add);
    mail.clear();
    persons.turnBegins();
  }

  public RefereeWrites parse(List<String> messages) {
    return messages.isEmpty() ? RefereeWrites.NONE : RefereeWrites.parse(messages, persons);
  }

  /**
   * Whether a callback other than an action has spent from a profile whose lease was elsewhere. It
   * cannot be run again by itself, so then nothing of the turn may count, and the rules are to
   * begin anew. They wait for that lease.
   */
  public boolean overdraws(RefereeWrites writes, double now) {
    boolean overdraws = false;
    for (RefereeWrites.Made made : writes.entries()) {
      for (ProfileChange change : made.changes()) {
        Holding holding = progress.holdingOf(change.person());
        overdraws |=
            holding != null
                && made.match() == match.number()
                && feed.leaseAsTold(change.person()) == Lease.Prospect.ELSEWHERE
                && change.takesAway()
                && holding.pauseForLease(now);
      }
    }
    return overdraws;
  }

  /** Call it once the rest of the answer is in, its verdicts too. */
  public void take(RefereeWrites writes, boolean endedMatch, double now) {
    writes.wanted().forEach(person -> want(person, now));
    for (RefereeWrites.Made made : writes.entries()) {
      // The referee has counted it against the space.
      toldSpace = "";
      if (made.match() == match.number()) {
        enter(made, now);
      } else {
        answer(made.id(), TOO_LATE);
      }
    }
    persons.turnEnded();
    if (endedMatch && !progress.journal().isEmpty() && !progress.stalls(now)) {
      resultAwaits = progress.journal().last();
      resultWaitEnds = now + RESULT_WAIT_MS;
      news.holdForDatabase(true);
    }
  }

  public void stored(Sync.Answer answer) {
    actions.stored(answer.applied(), answer.refused().keySet());
    while (!awaited.isEmpty() && awaited.getFirst().number() <= answer.applied()) {
      Awaited done = awaited.removeFirst();
      NotStored.Reason refusal = answer.refused().get(done.number());
      if (done.epoch() == referee.epoch()) {
        answer(done.id(), refusal == null ? null : refusal.text());
      }
    }
  }

  /** A new run of the rules has begun, so no caller is left. */
  public void runBegan() {
    mail.clear();
  }

  private void enter(RefereeWrites.Made made, double now) {
    long number = progress.add(made.changes(), made.scores());
    awaited.addLast(new Awaited(number, made.id(), referee.epoch()));
    for (ProfileChange change : made.changes()) {
      feed.refereeMade(change);
      // Its holder reads it again when it lets go.
      want(change.person(), now);
    }
    Member sender = roster.byNumber(made.member());
    if (sender != null) {
      actions.awaitEntry(sender, made.action(), number);
    }
  }

  private void want(String person, double now) {
    Holding holding = progress.holdingOf(person);
    if (holding != null) {
      holding.lease().want(now);
    }
  }

  private void answer(long id, @Nullable String refusal) {
    mail.add(Json.message("stored").put("id", id).put("reason", refusal).toString());
  }

  private boolean keepsAny() {
    return referee.keeps() != RefereeRules.Keeps.NOTHING;
  }

  private boolean keepsProfiles() {
    return referee.keeps() == RefereeRules.Keeps.PROFILES;
  }
}
