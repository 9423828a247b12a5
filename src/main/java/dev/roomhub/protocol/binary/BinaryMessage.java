package dev.roomhub.protocol.binary;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Limits;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;

/** A binary message from a page, read whole and within its limits. */
public sealed interface BinaryMessage
    permits Write, BinaryMessage.Acts, BinaryMessage.Save, BinaryMessage.Ping {
  /** An action or an effect. */
  record Named(String name, Value data) {
    static Named read(WireReader in, String what, int maxBytes) {
      Named named = new Named(in.readString(), in.readValue());
      if (named.name.codePointCount(0, named.name.length()) > Limits.LABEL_CHARACTERS) {
        throw Refusal.overLimit(what + "'s name has at most 64 characters");
      }
      if (named.data.jsonBytes() > maxBytes) {
        throw Refusal.overLimit(what + "'s data is at most " + maxBytes / 1024 + " KB");
      }
      return named;
    }

    void writeTo(WireWriter out) {
      out.writeString(name);
      out.writeValue(data);
    }
  }

  /**
   * Actions numbered in a row from {@code first}.
   *
   * @param answered the page has every verdict up to this number
   * @param seenAt the time at which its screen drew the others, or 0
   */
  record Acts(double seenAt, long match, long answered, long first, List<Named> actions)
      implements BinaryMessage {
    private static Acts read(double seenAt, WireReader in) {
      Acts acts = new Acts(seenAt, in.readUint(), in.readUint(), in.readUint(), new ArrayList<>());
      if (acts.first > 1L << 48) {
        throw Refusal.malformed("an action number of more than 48 bits");
      }
      while (in.hasMore()) {
        if (acts.actions.size() == Limits.UNANSWERED_ACTIONS) {
          throw tooMany();
        }
        acts.actions.add(Named.read(in, "an action", Limits.ACTION_BYTES));
      }
      return acts;
    }

    /** Marks them for the authority as made after a result, unlike a match's that come late. */
    public Acts afterResult() {
      return new Acts(-1, match, answered, first, actions);
    }

    public static Refusal tooMany() {
      return Refusal.overLimit("a player has at most 1,000 unanswered actions, of 256 KB in all");
    }

    /** One action as it stands in a CALLS message. */
    public byte[] call(int member, long number, Named action) {
      WireWriter out = new WireWriter();
      if (seenAt != 0) {
        // No action has the number 0, so a host that knows nothing of this passes over it.
        writeCall(out, member, 0, new Named("", new Value.Num(seenAt)));
      }
      writeCall(out, member, number, action);
      return out.toBytes();
    }

    private static void writeCall(WireWriter out, int member, long number, Named action) {
      out.writeUint(member);
      out.writeUint(number);
      action.writeTo(out);
    }
  }

  record Save(long id, Value data) implements BinaryMessage {
    private static Save read(WireReader in) {
      Save save = new Save(in.readUint(), in.readValue());
      if (save.data.jsonBytes() > Limits.SAVE_BYTES) {
        throw Refusal.overLimit("a save is at most 512 KB");
      }
      return save;
    }
  }

  /** Asks for the room's clock. {@code rtt} is the page's round trip so far, in milliseconds. */
  record Ping(long id, int rtt) implements BinaryMessage {
    public byte[] pong(double now) {
      WireWriter out = new WireWriter();
      out.writeByte(MessageType.PONG);
      out.writeUint(id);
      out.writeTime(now);
      return out.toBytes();
    }
  }

  /** Whether {@link #parse} would make a {@link Write} of it, if anything. */
  static boolean isWrite(byte[] message) {
    return message.length > 0 && message[0] == MessageType.WRITE;
  }

  /**
   * Reads a message, type byte included.
   *
   * @throws Refusal when it is none of these
   */
  static BinaryMessage parse(WireReader in) {
    BinaryMessage message =
        switch (in.readByte()) {
          case MessageType.WRITE -> new Write(in);
          case MessageType.ACTS -> Acts.read(0, in);
          case MessageType.AIMED_ACTS -> Acts.read(in.readTime(), in);
          case MessageType.SAVE -> Save.read(in);
          case MessageType.PING -> new Ping(in.readUint(), in.readSmall());
          default -> throw Refusal.malformed("an unknown type");
        };
    if (in.hasMore()) {
      throw Refusal.malformed("bytes after its end");
    }
    return message;
  }
}
