package dev.roomhub.room.input;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.authority.RulesState;
import dev.roomhub.room.limits.RoomMemory;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.QuickMatch;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PendingRequest;
import dev.roomhub.room.membership.Request;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.saves.SaveAnswer;
import dev.roomhub.room.saves.SaveClaim;
import dev.roomhub.state.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts matches: when someone who may asks and the save is claimed, or when one is due by itself.
 */
public final class Starter {
  /** A fresh start waits no longer than this for a slow database. Continue has to wait. */
  private static final double CLAIM_WAIT_MS = 250;

  private static final int REQUESTS = 16;

  /** A start that has been asked for. */
  private static final class PendingStart {
    final List<PendingRequest> requests = new ArrayList<>();
    boolean resume;
    @Nullable String from;
    double goesAheadAt;
    @Nullable SaveClaim claim;
    @Nullable SaveAnswer answer;

    boolean isRepeatedBy(PendingRequest request, ControlMessage.Start message) {
      return requests.get(0).member().equals(request.member())
          && resume == message.resume()
          && Objects.equals(from, message.from());
    }
  }

  private final Match match;
  private final QuickMatch quick;
  private final StartRights rights;
  private final DoubleConsumer clearLastMatch;
  private final MatchSaves saves;
  private final RulesState rules;
  private final RoomMemory memory;
  private final Idleness idleness;
  private final News news;
  private @Nullable PendingStart pending;

  /** The match after which the referee has asked for another. */
  private long refereeEnds = -1;

  public Starter(
      Match match,
      QuickMatch quick,
      StartRights rights,
      DoubleConsumer clearLastMatch,
      MatchSaves saves,
      RulesState rules,
      RoomMemory memory,
      Idleness idleness,
      News news) {
    this.match = match;
    this.quick = quick;
    this.rights = rights;
    this.clearLastMatch = clearLastMatch;
    this.saves = saves;
    this.rules = rules;
    this.memory = memory;
    this.idleness = idleness;
    this.news = news;
  }

  void ask(PendingRequest request, ControlMessage.Start message, double now) {
    Member saver = rights.saverFor(request.member(), message);
    if (message.match() < match.number()) {
      accept(request);
    } else if (!rights.mayStart(request.member())) {
      request.refuse("Only the host or the leader can start.");
    } else if (rights.wouldCutOthersShort()) {
      request.refuse("Only the referee can end a match that others are playing.");
    } else if (saver == null) {
      request.refuse("Only the leader can continue a save that its owner offers.");
    } else if (match.missingPlayers() > 0) {
      request.refuse(missingPlayers());
    } else if (pending == null) {
      pending = newStart(request, saver, message, now);
    } else if (!pending.isRepeatedBy(request, message)) {
      // It would play, and write over, a save that this player did not ask for.
      refuse(pending, "Another start has taken this one's place.");
      pending = newStart(request, saver, message, now);
    } else if (pending.requests.size() == REQUESTS) {
      request.refuse("The match is already starting.");
    } else {
      pending.requests.add(request);
    }
  }

  /** The next match saves for whom this one does. */
  void askForReferee(Request request, ControlMessage.Start message) {
    if (message.resume()) {
      request.refuse("Only a player can continue a save.");
    } else if (match.missingPlayers() > 0) {
      request.refuse(missingPlayers());
    } else {
      refereeEnds = message.match();
      request.answer(request.yes());
    }
  }

  /** Starts the match that is due, if one is. */
  public void proceed(double now) {
    boolean isDue = quick.isDue(now) || match.nextIsDue(now) || refereeEnds == match.number();
    // A start wipes out what pages have yet to hear of the last match, such as its result.
    if (news.isUrgent() && match.phase() != Match.Phase.LOBBY) {
      return;
    }
    PendingStart due = pending;
    if (due != null && (due.answer != null || now >= due.goesAheadAt)) {
      pending = null;
      fulfil(due, now);
    } else if (due == null && isDue) {
      begin(now);
    }
  }

  private PendingStart newStart(
      PendingRequest request, Member saver, ControlMessage.Start message, double now) {
    PendingStart start = new PendingStart();
    start.requests.add(request);
    start.resume = message.resume();
    start.from = message.from();
    if (message.resume() || (message.save() && rights.mayOverwrite(saver, message))) {
      start.goesAheadAt = message.resume() ? Double.POSITIVE_INFINITY : now + CLAIM_WAIT_MS;
      start.claim = saves.claim(saver, message.resume(), answer -> start.answer = answer);
    } else if (message.save()) {
      start.claim = saves.claimIfFree(saver);
    }
    return start;
  }

  private void fulfil(PendingStart due, double now) {
    RulesState.Saved saved;
    try {
      saved = due.resume ? saved(due.answer) : null;
    } catch (Refusal notJson) {
      refuse(due, "The saved game is damaged, and cannot be continued.");
      return;
    }
    if (due.resume && due.answer instanceof SaveAnswer.Failed failed) {
      refuse(due, failed.reason());
    } else if (match.missingPlayers() > 0) {
      refuse(due, missingPlayers());
    } else if (saved != null && !memory.grow(Cost.heapBytes(saved.data()))) {
      refuse(due, MemoryBudget.exhausted().reason());
    } else {
      begin(now);
      saves.use(due.claim);
      rules.load(saved);
      idleness.activity(now);
      due.requests.forEach(this::accept);
    }
  }

  private void begin(double now) {
    clearLastMatch.accept(now);
    match.begin(now);
  }

  private void refuse(PendingStart refused, String reason) {
    saves.giveBack(refused.claim);
    refused.requests.forEach(request -> request.refuse(reason));
  }

  private void accept(PendingRequest request) {
    request.answerAfterNews(request.yes(), OutputGate.NO_WAIT);
    news.tellAtOnce();
  }

  private static RulesState.@Nullable Saved saved(@Nullable SaveAnswer answer) {
    return answer instanceof SaveAnswer.Claimed claimed && claimed.json() != null
        ? new RulesState.Saved(
            Objects.toString(claimed.version(), ""), Json.toValue(Json.parse(claimed.json())))
        : null;
  }

  private String missingPlayers() {
    int missing = match.missingPlayers();
    return "Waiting for " + missing + (missing == 1 ? " more player." : " more players.");
  }
}
