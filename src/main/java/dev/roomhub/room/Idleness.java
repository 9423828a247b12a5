package dev.roomhub.room;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;

/** How long it is since a person did anything in a room. */
final class Idleness {
  private final RoomSettings settings;
  private final Changes changes;
  private double lastActive;
  private boolean warned;

  Idleness(RoomSettings settings, Changes changes) {
    this.settings = settings;
    this.changes = changes;
  }

  static Refusal closed() {
    return new Refusal(CloseCode.IDLE, "Nobody played for a while, so the room closed.");
  }

  void activity(double now) {
    if (warned || !isFresh(now)) {
      changes.news();
    }
    lastActive = now;
    warned = false;
    changes.state();
  }

  /** Gives the warning when it is due. True when the room must close. */
  boolean runsOut(double now) {
    if (settings.idleMs() == 0) {
      return false;
    }
    // A warning as long as the limit itself would never go away.
    long warnMs =
        settings.idleWarnMs() < settings.idleMs() ? settings.idleWarnMs() : settings.idleMs() / 2;
    if (!warned && now >= lastActive + settings.idleMs() - warnMs) {
      warned = true;
      changes.news();
    }
    return now >= lastActive + settings.idleMs();
  }

  /** When the room closes; 0 until the warning. */
  double closesAt() {
    return warned ? lastActive + settings.idleMs() : 0;
  }

  /** Recently enough for the room list. */
  boolean isFresh(double now) {
    return settings.listIdleMs() == 0 || now - lastActive < settings.listIdleMs();
  }

  /** The idle time itself is kept, so that time in which no node ran the room does not count. */
  void writeTo(WireWriter out, double now) {
    out.writeFloat(now - lastActive);
  }

  void readFrom(WireReader in, double now) {
    lastActive = now - in.readFloat();
  }
}
