package dev.roomhub.room.saves;

/** One match's right to write one person's save. */
public final class SaveClaim {
  private final SaveRequest.Key key;
  private long number;
  private long saves;

  SaveClaim(SaveRequest.Key key) {
    this.key = key;
  }

  SaveRequest.Key key() {
    return key;
  }

  /** 0 until the database has given it. */
  long number() {
    return number;
  }

  void setNumber(long given) {
    number = given;
  }

  /** Counts a save that is made under it, and returns which one that is. */
  long nextSerial() {
    return ++saves;
  }

  boolean isNewest(long serial) {
    return serial == saves;
  }
}
