package dev.roomhub.room;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.state.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Starts matches: when someone who may asks and the save is claimed, or when one is due by itself.
 */
final class Starter {
  /** A fresh start waits no longer than this for a slow database. Continue has to wait. */
  private static final double CLAIM_WAIT_MS = 250;

  private static final int ASKERS = 16;

  /** A start that has been asked for. */
  private static final class Request {
    final List<Asker> askers = new ArrayList<>();
    boolean resume;
    @Nullable String from;
    double goesAheadAt;
    @Nullable SaveClaim claim;
    @Nullable SaveAnswer answer;

    boolean isRepeatedBy(Asker asker, ControlMessage.Start start) {
      return askers.get(0).member().equals(asker.member())
          && resume == start.resume()
          && Objects.equals(from, start.from());
    }
  }

  private final RoomParts room;
  private @Nullable Request request;

  Starter(RoomParts room) {
    this.room = room;
  }

  void ask(Asker asker, ControlMessage.Start start, double now) {
    Member owner = saveOwner(asker.member(), start);
    if (start.match() < room.match.number()) {
      accept(asker);
    } else if (!mayStart(asker.member())) {
      asker.refuse(room.output, "Only the host or the leader can start.");
    } else if (owner == null) {
      asker.refuse(room.output, "Only the leader can continue a save that its owner offers.");
    } else if (room.match.missingPlayers() > 0) {
      asker.refuse(room.output, missingPlayers());
    } else if (request == null) {
      request = newRequest(asker, owner, start, now);
    } else if (!request.isRepeatedBy(asker, start)) {
      // It would play, and write over, a save that this player did not ask for.
      refuse(request, "Another start has taken this one's place.");
      request = newRequest(asker, owner, start, now);
    } else if (request.askers.size() == ASKERS) {
      asker.refuse(room.output, "The match is already starting.");
    } else {
      request.askers.add(asker);
    }
  }

  /** Starts the match that is due, if one is. */
  void proceed(double now) {
    // A start wipes out what pages have yet to hear of the last match, such as its result.
    if (room.changes.owesNews() && room.match.phase() != Match.Phase.LOBBY) {
      return;
    }
    Request due = request;
    if (due != null && (due.answer != null || now >= due.goesAheadAt)) {
      request = null;
      fulfil(due, now);
    } else if (due == null && room.match.nextIsDue(now)) {
      begin(now);
    }
  }

  private boolean mayStart(Member member) {
    return room.leadership.isLeader(member)
        || room.duty.isHost(member)
        || (room.leadership.isDeputy(member) && room.match.phase() != Match.Phase.PLAYING);
  }

  /** For whom the match is to save. Another's save takes their offer and the leader's word. */
  private @Nullable Member saveOwner(Member asker, ControlMessage.Start start) {
    Member owner = start.from() == null ? asker : room.roster.byId(start.from());
    boolean offered = owner != null && !owner.isAway() && owner.save == SavedGames.Status.OFFERED;
    return asker.equals(owner) || (offered && room.leadership.isLeader(asker)) ? owner : null;
  }

  private Request newRequest(Asker asker, Member owner, ControlMessage.Start start, double now) {
    Request asked = new Request();
    asked.askers.add(asker);
    asked.resume = start.resume();
    asked.from = start.from();
    // Someone who asked about a save in vain has not agreed to lose one.
    boolean keepsSave = start.keepSave() || owner.save == SavedGames.Status.UNKNOWN;
    if (start.resume() || (start.save() && !keepsSave)) {
      asked.goesAheadAt = start.resume() ? Double.POSITIVE_INFINITY : now + CLAIM_WAIT_MS;
      asked.claim = room.saves.claim(owner, start.resume(), answer -> asked.answer = answer);
    } else if (start.save()) {
      asked.claim = room.saves.claimIfFree(owner);
    }
    return asked;
  }

  private void fulfil(Request due, double now) {
    HostState.Saved saved;
    try {
      saved = due.resume ? saved(due.answer) : null;
    } catch (Refusal notJson) {
      refuse(due, "The saved game is damaged, and cannot be continued.");
      return;
    }
    if (due.resume && due.answer instanceof SaveAnswer.Failed failed) {
      refuse(due, failed.reason());
    } else if (room.match.missingPlayers() > 0) {
      refuse(due, missingPlayers());
    } else if (saved != null && !room.footprint.grow(Cost.heapBytes(saved.data()))) {
      refuse(due, MemoryBudget.exhausted().reason());
    } else {
      begin(now);
      room.saves.use(due.claim);
      room.state.saved = saved;
      room.idleness.activity(now);
      due.askers.forEach(this::accept);
    }
  }

  private void begin(double now) {
    room.frames.flush(now);
    room.frames.discard();
    room.actions.refuseAll();
    room.state.clear();
    room.things.clear();
    room.savedGames.clear();
    for (Member member : room.roster.members) {
      member.fields = new Source(member.number, room.spec.player().initial());
    }
    room.match.begin(now);
  }

  private void refuse(Request refused, String reason) {
    room.saves.giveBack(refused.claim);
    refused.askers.forEach(asker -> asker.refuse(room.output, reason));
  }

  private void accept(Asker asker) {
    asker.reader().defer(asker.yes().toString(), 0);
    room.changes.urgentNews();
  }

  private static HostState.@Nullable Saved saved(@Nullable SaveAnswer answer) {
    return answer instanceof SaveAnswer.Claimed claimed && claimed.json() != null
        ? new HostState.Saved(
            Objects.toString(claimed.version(), ""), Json.toValue(Json.parse(claimed.json())))
        : null;
  }

  private String missingPlayers() {
    int missing = room.match.missingPlayers();
    return "Waiting for " + missing + (missing == 1 ? " more player." : " more players.");
  }
}
