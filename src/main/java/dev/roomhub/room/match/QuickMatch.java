package dev.roomhub.room.match;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.ObjectValue;

/** Whom a room that was made for a quick match takes, and when it starts by itself. */
public final class QuickMatch implements Stored {
  private static final double WAIT_MS = 10_000;
  private static final double NEVER = Double.MAX_VALUE;

  private final Spec spec;
  private final Roster roster;
  private final Match match;
  private final Setup setup;
  private final News news;
  private boolean isOn;

  /** Since when the room has had enough players, without a break. */
  private double enoughSince = NEVER;

  private double nextAt;

  public QuickMatch(Spec spec, Roster roster, Match match, Setup setup, News news) {
    this.spec = spec;
    this.roster = roster;
    this.match = match;
    this.setup = setup;
    this.news = news;
  }

  public void openFor(Join creator) {
    ObjectValue wanted = creator.quick();
    isOn = wanted != null && setup.set(wanted);
  }

  /** False in any other room. */
  public boolean isOn() {
    return isOn;
  }

  /** How many more who ask for a quick match it takes. */
  public int freePlaces() {
    return isOn && match.takesNewcomers()
        ? Math.max(0, spec.matchSize() - roster.people().size())
        : 0;
  }

  /**
   * For every newcomer, to any room.
   *
   * @throws Refusal when it is to look elsewhere
   */
  public void checkNewcomer(Join join) {
    ObjectValue wanted = join.quick();
    if (!match.takesNewcomers()) {
      throw new Refusal(CloseCode.FULL, "That match has begun. Try again when it is over.");
    }
    if (wanted != null && (freePlaces() == 0 || !has(wanted))) {
      throw new Refusal(CloseCode.FULL, "This room is full.");
    }
  }

  private boolean has(ObjectValue wanted) {
    return spec.settings().patched(setup.settings(), wanted).equals(setup.settings());
  }

  /** Call it after every change to the room. True when a match is to start. */
  public boolean isDue(double now) {
    if (!isOn) {
      return false;
    }
    enoughSince = match.missingPlayers() > 0 ? NEVER : Math.min(enoughSince, now);
    double next = startTime();
    if (next != nextAt) {
      nextAt = next;
      news.tellWithNextFrame();
    }
    return nextAt > 0 && now >= nextAt;
  }

  /** 0 for none. A cup times its own matches. */
  private double startTime() {
    if (enoughSince == NEVER || match.phase() == Match.Phase.PLAYING || match.cupIsRunning()) {
      return 0;
    }
    boolean isFull = roster.sum(each -> each.isBot() || each.isAway() ? 0 : 1) >= spec.matchSize();
    double afterResult = match.phase() == Match.Phase.OVER ? match.endedAt() + WAIT_MS : 0;
    return Math.max(afterResult, enoughSince + (isFull ? 1 : WAIT_MS));
  }

  /** Adds its fields to a room message. */
  public void describe(ObjectNode room) {
    if (isOn) {
      room.put("quick", true).put("nextAt", match.phase() == Match.Phase.PLAYING ? 0 : nextAt);
    }
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeFlag(isOn);
    out.writeFloat(enoughSince);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    isOn = in.readFlag();
    enoughSince = in.readFloat();
  }
}
