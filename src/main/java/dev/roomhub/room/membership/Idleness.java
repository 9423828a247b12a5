package dev.roomhub.room.membership;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.Stored;

/** How long it is since a person did anything in a room. */
public final class Idleness implements Stored {
  private final long closeMs;
  private final long warnMs;
  private final long unlistMs;
  private final News news;
  private double lastActive;
  private boolean warned;

  /** The room closes, and goes off the list, after so long; 0 is never. Pages are warned ahead. */
  public Idleness(long closeMs, long warnMs, long unlistMs, News news) {
    this.closeMs = closeMs;
    // A warning as long as the limit itself would never go away.
    this.warnMs = warnMs < closeMs ? warnMs : closeMs / 2;
    this.unlistMs = unlistMs;
    this.news = news;
  }

  public void activity(double now) {
    if (warned || !isFresh(now)) {
      news.tellWithNextFrame();
    }
    lastActive = now;
    warned = false;
  }

  /** Gives the warning when it is due. True when the room must close. */
  public boolean runsOut(double now) {
    if (closeMs == 0) {
      return false;
    }
    if (!warned && now >= lastActive + closeMs - warnMs) {
      warned = true;
      news.tellWithNextFrame();
    }
    return now >= lastActive + closeMs;
  }

  /** Adds to a room message when the room closes: 0 until the warning. */
  public void describe(ObjectNode room) {
    room.put("closesAt", warned ? lastActive + closeMs : 0);
  }

  /** Recently enough for the room list. */
  public boolean isFresh(double now) {
    return unlistMs == 0 || now - lastActive < unlistMs;
  }

  /** The idle time itself is kept, so that time in which no node ran the room does not count. */
  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeFloat(now - lastActive);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    lastActive = now - in.readFloat();
  }
}
