package dev.roomhub.room.replication;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Sample;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.room.authority.Claims;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.authority.RulesState;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.progress.ProgressLink;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.world.Interest;
import dev.roomhub.room.world.Things;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a referee its turns. It sees every player and thing, as they are at that moment, and gets
 * no echo of the state that it writes. Players' moves alone cause no turn.
 */
public final class RefereeFeed implements MemberListener {
  /** Past this many between two turns, the rules see a leaver's fields as of the last. */
  private static final int LEAVERS = 256;

  /** Over half a second of frames at the highest rate. */
  private static final int PAST_SAMPLES = 36;

  /** What the referee has of one player. */
  private static final class Told {
    final DeltaEncoder encoder = DeltaEncoder.tracking(ObjectValue.EMPTY);

    /** Its samples since the last turn, as far back as the rules may look. */
    final Deque<Sample> unsent = new ArrayDeque<>(0);

    @Nullable Sample sample;
    String claims = "";
  }

  private final Referee referee;
  private final Roster roster;
  private final Claims claims;
  private final PlayerSources players;
  private final RulesState rules;
  private final Things things;
  private final RoomMessages messages;
  private final OutputGate gate;
  private final ProgressLink progress;
  private final PerMember<Told> told;
  private final List<Member> leavers = new ArrayList<>(0);
  private Interest interest;
  private long toldMessages;
  private long toldReadied;
  private boolean frameWaits;

  public RefereeFeed(
      Referee referee,
      Roster roster,
      Claims claims,
      PlayerSources players,
      RulesState rules,
      Things things,
      RoomMessages messages,
      OutputGate gate,
      ProgressLink progress) {
    this.progress = progress;
    this.referee = referee;
    this.roster = roster;
    this.claims = claims;
    this.players = players;
    this.rules = rules;
    this.things = things;
    this.messages = messages;
    this.gate = gate;
    told = roster.perMember(member -> new Told());
    interest = Interest.inEverything(Referee.NUMBER, things);
  }

  /** What the referee has been sent of the things. */
  public Interest interest() {
    return interest;
  }

  @Override
  public void left(Member member, double now) {
    if (leavers.size() < LEAVERS) {
      leavers.add(member);
    }
  }

  /**
   * Whether pages get a frame now. Where the rules apply inputs, a tick's frame waits for that
   * tick's turn, or players would see its steps a frame late. It never waits past the next tick.
   */
  public boolean isFrameDue(boolean atTick) {
    if (atTick) {
      frameWaits = referee.isReady() && referee.wantsTicks() && rules.pawns().takeInputs();
      return !frameWaits;
    }
    boolean due = frameWaits && !referee.isInTurn();
    frameWaits &= !due;
    return due;
  }

  /** Call it after the pages have had their news, and the referee its calls. */
  public void giveTurnIfDue(double now, boolean atTick) {
    if (!referee.takesTurn() || progress.keepsRulesWaiting(now) || !isDue(atTick)) {
      if (atTick) {
        roster.members().forEach(this::noteFields);
      }
      return;
    }
    Turn turn = new Turn(now);
    if (referee.needsCopy()) {
      addCopy(turn, now);
    } else {
      addChanges(turn, now);
    }
    roster.members().forEach(member -> addClaims(turn, member));
    progress.addTo(turn, now);
    leavers.clear();
    toldMessages = messages.count();
    toldReadied = players.readied();
    referee.give(turn);
  }

  /** A newcomer is greeted once its starting values are in, so those are news too. */
  private boolean isDue(boolean atTick) {
    return referee.needsCopy()
        || progress.callsForTurn()
        || referee.hasMail()
        || toldMessages != messages.count()
        || interest.hasReplies(gate)
        || (atTick && (referee.wantsTicks() || toldReadied != players.readied()));
  }

  private void addCopy(Turn turn, double now) {
    FrameWriter copy = FrameWriter.copy(now);
    rules.shared().writeWhole(copy);
    rules.pawns().writeWhole(copy);
    copy.secrets(ObjectValue.EMPTY, rules.secrets());
    copy.notes(ObjectValue.EMPTY, rules.notes());
    RulesState.Saved saved = rules.saved();
    if (saved != null) {
      copy.saved(saved.version(), saved.data());
    }
    for (Member member : roster.members()) {
      told.reset(member);
      writeFields(copy, member);
    }
    interest = Interest.inEverything(Referee.NUMBER, things);
    interest.writeWhole(copy, now);
    turn.add(copy.toBytes());
    turn.add(messages.full());
  }

  private void addChanges(Turn turn, double now) {
    if (!leavers.isEmpty()) {
      FrameWriter last = FrameWriter.frame(now);
      leavers.forEach(leaver -> writeFields(last, leaver));
      turn.addUnlessEmpty(last);
    }
    if (toldMessages != messages.count()) {
      turn.add(messages.after(toldMessages));
    }
    FrameWriter frame = FrameWriter.frame(now);
    for (Member member : roster.members()) {
      writeFields(frame, member);
    }
    interest.writeReplies(frame, gate);
    interest.writeNews(frame, now);
    turn.addUnlessEmpty(frame);
  }

  @SuppressWarnings("ReferenceEquality") // Each sample is its own object.
  private Told noteFields(Member member) {
    Told had = told.of(member);
    Sample latest = players.of(member).latest();
    if (latest != had.sample) {
      had.sample = latest;
      had.unsent.add(latest);
      if (had.unsent.size() > PAST_SAMPLES) {
        had.unsent.remove();
      }
    }
    return had;
  }

  private void writeFields(FrameWriter frame, Member member) {
    Told had = noteFields(member);
    while (!had.unsent.isEmpty()) {
      frame.sample(member.number(), had.unsent.remove(), had.encoder, true);
    }
  }

  private void addClaims(Turn turn, Member member) {
    Told had = told.of(member);
    if (!had.claims.equals(claims.of(member))) {
      had.claims = claims.of(member);
      // Read here, since a number may have more digits than JavaScript keeps.
      String subject = Json.parse(had.claims).path("sub").asText();
      var user = Json.message("user").put("player", member.id()).put("id", subject);
      turn.add(user.put("claims", had.claims).toString());
    }
  }
}
