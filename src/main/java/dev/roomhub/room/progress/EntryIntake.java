package dev.roomhub.room.progress;

import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a referee's entries into the journal, and tells it and the actions' senders how they went.
 */
public final class EntryIntake {
  /** A result waits this long for its scores, so that a page which then asks finds them. */
  private static final double RESULT_WAIT_MS = 250;

  private static final String TOO_LATE = "Another match has begun since that write.";

  /** An entry whose caller is in the present run of the rules. */
  private record Awaited(long number, long id, long epoch) {}

  private record Space(int bytes, boolean full) {}

  private final Referee referee;
  private final Roster roster;
  private final Match match;
  private final Actions actions;
  private final News news;
  private final RoomProgress progress;
  private final Persons persons;
  private final ProfileFeed feed;
  private final Deque<Awaited> awaited = new ArrayDeque<>(0);
  private final List<String> mail = new ArrayList<>(0);
  private @Nullable Space toldSpace;
  private long resultAwaits;
  private double resultWaitEnds;

  EntryIntake(
      Referee referee,
      Roster roster,
      Match match,
      Actions actions,
      News news,
      RoomProgress progress,
      Persons persons,
      ProfileFeed feed) {
    this.referee = referee;
    this.roster = roster;
    this.match = match;
    this.actions = actions;
    this.news = news;
    this.progress = progress;
    this.persons = persons;
    this.feed = feed;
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
      toldSpace = null;
      if (made.match() == match.number()) {
        enter(made, now);
      } else {
        answer(made.id(), TOO_LATE);
      }
    }
    persons.turnEnded();
    progress.lookSoon();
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

  void releaseResultIfDue(double now) {
    if (now >= resultWaitEnds || progress.journal().isDoneWith(resultAwaits)) {
      news.holdForDatabase(false);
    }
  }

  boolean hasMail() {
    return !mail.isEmpty();
  }

  void addTo(Turn turn) {
    Space space = new Space(progress.journal().space(), progress.isFull());
    if (referee.needsCopy() || !space.equals(toldSpace)) {
      toldSpace = space;
      turn.add(Json.message("space").put("bytes", space.bytes).put("full", space.full).toString());
    }
    mail.forEach(turn::add);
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
}
