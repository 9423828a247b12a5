package dev.roomhub.room.membership;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;

/** Why a room closes a link, where more than one part has that reason. */
public final class Refusals {
  private Refusals() {}

  public static Refusal left() {
    return new Refusal(CloseCode.LEFT, "You left the room.");
  }

  public static Refusal kicked() {
    return new Refusal(CloseCode.KICKED, "The leader removed you from this room.");
  }

  public static Refusal idle() {
    return new Refusal(CloseCode.IDLE, "Nobody played for a while, so the room closed.");
  }

  public static Refusal otherVersion() {
    return new Refusal(
        CloseCode.MISMATCH,
        "That room runs another version of this game. Everyone should reload the page.");
  }

  static Refusal replaced() {
    return new Refusal(CloseCode.REPLACED, "This game is now open in another tab.");
  }
}
