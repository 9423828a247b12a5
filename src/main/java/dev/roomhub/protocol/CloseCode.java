package dev.roomhub.protocol;

/** Why the hub closes a socket. Pages redial after those from 4100 up. */
public enum CloseCode {
  LEFT(1000),
  MALFORMED(4001),
  LIMIT(4002),
  REPLACED(4003),
  GONE(4004),
  KICKED(4005),
  FULL(4006),
  BAD_CODE(4007),
  MISMATCH(4008),
  DENIED(4009),
  IDLE(4010),
  BUSY(4011),
  MOVED(4100),
  SLOW(4101),
  SILENT(4102);

  private final int number;

  CloseCode(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }
}
