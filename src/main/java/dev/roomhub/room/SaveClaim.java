package dev.roomhub.room;

/** One match's right to write one person's save. */
final class SaveClaim {
  final SaveRequest.Key key;

  /** 0 until the database has given it. */
  long number;

  /** How many saves have been made under it. */
  long saves;

  SaveClaim(SaveRequest.Key key) {
    this.key = key;
  }
}
