package dev.roomhub.room.authority;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Request;
import dev.roomhub.room.persistence.News;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hub as the authority. The rules run outside the room, in turns: they are given the news and
 * the time, and answer with their writes. The next turn waits for that answer and is made from the
 * room as it then stands, so nothing queues up behind slow rules.
 */
public final class Referee implements Authority {
  /** Stands for it where a member's number would be. */
  public static final int NUMBER = 0;

  /** Rules that are lost at once must not be begun in a tight loop. */
  private static final double RESTART_GAP_MS = 250;

  private final News news;
  private final List<String> answers = new ArrayList<>(0);
  private final List<byte[]> handed = new ArrayList<>(0);
  private RefereeRules rules;
  private RefereeRules.@Nullable Run run;
  private long epoch;
  private long runs;
  private double begunAt = Double.NEGATIVE_INFINITY;
  private boolean inTurn;
  private boolean hasCopy;
  private boolean wantsTicks;

  public Referee(RefereeRules rules, News news) {
    this.rules = rules;
    this.news = news;
  }

  @Override
  public long epoch() {
    return epoch;
  }

  @Override
  public @Nullable Member host() {
    return null;
  }

  @Override
  public boolean isReferee() {
    return true;
  }

  @Override
  public long bytesOutsideHeap() {
    return rules.bytesForARoom();
  }

  @Override
  public boolean review(double now) {
    if (rules.yieldsAtOnce() && !inTurn) {
      takeNewestRules();
    }
    if (run != null || now - begunAt < RESTART_GAP_MS) {
      return false;
    }
    run = rules.begin();
    begunAt = now;
    epoch++;
    runs++;
    return true;
  }

  /** Ends the present run. The next {@link #review} begins another, from the room's own state. */
  @Override
  public void stop() {
    if (run != null) {
      run.end();
    }
    run = null;
    inTurn = false;
    hasCopy = false;
    answers.clear();
  }

  /** The match gets the newest rules, and keeps them. */
  @Override
  public void newMatch() {
    hasCopy = false;
    takeNewestRules();
  }

  private void takeNewestRules() {
    RefereeRules edited = rules.successor();
    if (edited != null) {
      stop();
      rules = edited;
      begunAt = Double.NEGATIVE_INFINITY;
    }
  }

  /** Like a page, the rules hear of nothing that a failover could still undo. */
  public boolean takesTurn() {
    return run != null && !inTurn && !news.isHeld();
  }

  /** No other has run the room on this node. */
  public boolean isFirstRun() {
    return runs == 1;
  }

  public int bots() {
    return rules.bots();
  }

  public RefereeRules.Keeps keeps() {
    return rules.keeps();
  }

  public boolean isInTurn() {
    return inTurn;
  }

  /** Whether the turn that was given under that epoch has yet to end. */
  public boolean awaitsAnswer(long givenIn) {
    return inTurn && epoch == givenIn;
  }

  public boolean needsCopy() {
    return !hasCopy;
  }

  /** Whether it has work even without news, such as steps. */
  public boolean wantsTicks() {
    return wantsTicks;
  }

  @Override
  public boolean isReady() {
    return takesTurn() && hasCopy;
  }

  @Override
  public void hand(byte[] message) {
    handed.add(message);
  }

  public boolean hasMail() {
    return !handed.isEmpty() || !answers.isEmpty();
  }

  /**
   * Sends a turn, with the calls, inputs and answers that wait. It has a copy if one was needed.
   */
  public void give(Turn turn) {
    answers.forEach(turn::add);
    answers.clear();
    handed.forEach(turn::add);
    handed.clear();
    inTurn = true;
    hasCopy = true;
    Objects.requireNonNull(run).turn(turn.toBytes());
  }

  public void turnEnded(boolean wantsNext) {
    inTurn = false;
    wantsTicks = wantsNext;
  }

  /** A request of the present run's. */
  public Request request(long id) {
    long askedIn = epoch;
    return new Request() {
      @Override
      public long id() {
        return id;
      }

      @Override
      public void answer(ObjectNode answer) {
        // The room tries a failed save again by itself, and lives as long as the rules do.
        answer.remove("again");
        if (run != null && epoch == askedIn) {
          answers.add(answer.toString());
        }
      }
    };
  }

  /** As {@link HostPage} has it, so that a room which a page hosted can get a referee. */
  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeUint(NUMBER);
    out.writeUint(epoch);
    out.writeFlag(false);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    in.readSmall();
    epoch = in.readUint();
    in.readFlag();
  }
}
