package dev.roomhub.protocol.binary;

/** The tags of the sections in writes, frames and copies. */
final class Section {
  static final int TIME = 1;
  static final int SECRETS = 2;
  static final int NOTES = 3;
  static final int VERDICT = 4;
  static final int EFFECT = 5;
  static final int OVER = 6;
  static final int ACTIVE = 7;
  static final int BEAT = 8;
  static final int SAVED = 9;
  static final int THING = 10;
  static final int GONE = 11;
  static final int FAR = 12;
  static final int INPUT = 13;
  static final int BOT = 14;
  static final int DIGEST = 15;

  /** A sample's tag is one of these four plus its flags. */
  static final int PAWNS = 0x10;

  static final int POSE = 0x20;

  static final int PLAYER = 0x40;

  static final int SHARED = 0x80;

  static final int READY = 1;
  static final int REST = 2;
  static final int SNAP = 4;
  static final int NEAR = 8;
  static final int FLAGS = READY | REST | SNAP;

  private Section() {}
}
