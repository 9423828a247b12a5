package dev.roomhub.protocol.codec;

/** The first byte of a value, and of a patch. */
final class Tag {
  static final int NULL = 0;
  static final int FALSE = 1;
  static final int TRUE = 2;
  static final int WHOLE = 3;
  static final int THOUSANDTHS = 4;
  static final int FLOAT = 5;
  static final int STRING = 6;
  static final int LIST = 7;
  static final int OBJECT = 8;

  static final int REMOVE = 0;
  static final int SET = 1;
  static final int MERGE = 2;
  static final int ITEMS = 3;
  static final int TRACK = 4;
  static final int SPLICE = 5;

  private Tag() {}
}
