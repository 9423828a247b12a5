package dev.roomhub.state;

/**
 * An immutable JSON value. A change makes new containers only along its path, so an old tree is a
 * free snapshot and two trees can be compared by skipping what they share.
 */
public sealed interface Value permits Value.Constant, Value.Num, Value.Text, Container {
  /** Its size as JSON, or less: a number that is not whole counts as 3 bytes. */
  int jsonBytes();

  enum Constant implements Value {
    NULL,
    FALSE,
    TRUE;

    @Override
    public int jsonBytes() {
      return name().length();
    }
  }

  record Num(double value) implements Value {
    public Num {
      value += 0.0; // JSON has no negative zero.
    }

    @Override
    public int jsonBytes() {
      double size = Math.abs(value);
      if (size != Math.rint(size) || size >= 1e21) {
        return 3;
      }
      int bytes = value < 0 ? 2 : 1;
      for (double power = 10; power <= size; power *= 10) {
        bytes++;
      }
      return bytes;
    }
  }

  record Text(String value, int jsonBytes) implements Value {
    public Text(String value) {
      this(value, quotedBytes(value));
    }

    static int quotedBytes(String text) {
      int bytes = 2;
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c < 0x20) {
          bytes += "\b\t\n\f\r".indexOf(c) >= 0 ? 2 : 6;
        } else if (c < 0x80) {
          bytes += c == '"' || c == '\\' ? 2 : 1;
        } else {
          bytes += c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
        }
      }
      return bytes;
    }
  }
}
