package dev.roomhub.room.progress;

import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.Score;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a referee's entries into the journal, and tells it and the actions' senders how they went.
 */
public final class EntryIntake {
  /** A result waits this long for its scores, so that a page which then asks finds them. */
  private static final double RESULT_WAIT_MS = 250;

  private static final String TOO_LATE = "Another match has begun since that write.";

  /** A write whose caller is in the present run of the rules. */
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

  /** Call it once the rest of the answer is in, its verdicts too. */
  public void take(RefereeWrites writes, boolean endedMatch, double now) {
    writes.wanted().forEach(person -> want(person, now));
    if (!writes.writes().isEmpty()) {
      // The referee has counted them against the space.
      toldSpace = null;
      writes.entriesIn(match.number()).forEach(entry -> enter(entry, now));
      writes.writes().stream()
          .filter(made -> made.origin().match() != match.number())
          .forEach(made -> answer(made.id(), TOO_LATE));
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
    Space space = new Space(progress.space(), progress.isFull());
    if (referee.needsCopy() || !space.equals(toldSpace)) {
      toldSpace = space;
      turn.add(Json.message("space").put("bytes", space.bytes).put("full", space.full).toString());
    }
    mail.forEach(turn::add);
    mail.clear();
  }

  private void enter(List<RefereeWrites.Made> writes, double now) {
    List<ProfileChange> changes = new ArrayList<>();
    for (RefereeWrites.Made made : writes) {
      ProfileChange change = made.change();
      if (change != null) {
        feed.refereeMade(change);
        changes.add(made.isGain() || mayMerge(made.person(), now) ? change : change.ifUnchanged());
      }
    }
    List<Score> scores = writes.stream().flatMap(made -> Stream.ofNullable(made.score())).toList();
    long number = progress.add(changes, scores);
    writes.forEach(made -> awaited.addLast(new Awaited(number, made.id(), referee.epoch())));
    // Another holder reads the profile again when it lets go.
    changes.forEach(change -> want(change.person(), now));
    RefereeWrites.Origin origin = writes.get(0).origin();
    Member sender = roster.byNumber(origin.member());
    if (sender != null) {
      actions.awaitEntry(sender, origin.action(), number);
    }
  }

  /**
   * Under the lease only others' gains can come between. In an outage a reward must not be lost.
   */
  private boolean mayMerge(String person, double now) {
    Holding holding = progress.holdingOf(person);
    return holding != null && (holding.lease().isHeld() || progress.stalls(now));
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
