package dev.roomhub.cluster.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Person;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** The bytes of one event bus message between two nodes: a header, then items of either way. */
final class Batch {
  /**
   * @param session rises whenever the sender gives up all sockets between the two nodes
   * @param number counts the batches of a session from 0
   */
  record Header(String sender, long session, long number, Load load) {}

  private static final byte FORMAT = 1;

  private static final byte ENTER = 1;
  private static final byte TEXT_IN = 2;
  private static final byte BINARY_IN = 3;
  private static final byte PACE = 4;
  private static final byte DROP = 5;
  private static final byte TEXT_OUT = 6;
  private static final byte BINARY_OUT = 7;
  private static final byte CLOSE = 8;
  private static final byte JOINED = 9;

  private final Buffer out = Buffer.buffer(2048);

  Batch(Header header) {
    out.appendByte(FORMAT);
    putText(header.sender());
    out.appendLong(header.session()).appendLong(header.number());
    Load load = header.load();
    out.appendByte(flag(load.settled()));
    out.appendByte(flag(load.takesRooms())).appendInt(load.rooms()).appendInt(load.players());
  }

  Buffer bytes() {
    return out;
  }

  void add(ToRoom item) {
    if (item instanceof ToRoom.Binary binary) {
      out.appendByte(BINARY_IN).appendLong(item.link());
      putBytes(binary.message());
    } else if (item instanceof ToRoom.Text text) {
      out.appendByte(TEXT_IN).appendLong(item.link());
      putText(text.message());
    } else if (item instanceof ToRoom.Enter enter) {
      out.appendByte(ENTER).appendLong(item.link());
      putText(enter.text());
      putText(enter.join().person().key());
      putText(enter.join().name());
    } else if (item instanceof ToRoom.Pace pace) {
      out.appendByte(PACE).appendLong(item.link());
      out.appendByte((byte) pace.div()).appendByte(flag(pace.stalled()));
    } else {
      out.appendByte(DROP).appendLong(item.link());
    }
  }

  /** Adds the item once, for all of its readers that came through this peer. */
  void add(ToPage item, int peer) {
    if (item instanceof ToPage.Binary binary) {
      putLinks(BINARY_OUT, item, peer);
      putBytes(binary.message());
    } else if (item instanceof ToPage.Text text) {
      putLinks(TEXT_OUT, item, peer);
      putText(text.message());
    } else if (item instanceof ToPage.Close close) {
      putLinks(CLOSE, item, peer);
      putText(close.code().name());
      putText(close.reason());
    } else if (item instanceof ToPage.Joined joined) {
      putLinks(JOINED, item, peer);
      putText(joined.code());
      out.appendByte(flag(joined.made()));
    }
  }

  private void putLinks(byte kind, ToPage item, int peer) {
    int countAt = out.appendByte(kind).length();
    out.appendInt(0);
    int count = 0;
    for (long link : item.links()) {
      if (Links.peer(link) == peer) {
        out.appendLong(Links.withoutPeer(link));
        count++;
      }
    }
    out.setInt(countAt, count);
  }

  private void putText(String text) {
    putBytes(text.getBytes(UTF_8));
  }

  private void putBytes(byte[] bytes) {
    out.appendInt(bytes.length).appendBytes(bytes);
  }

  private static byte flag(boolean on) {
    return (byte) (on ? 1 : 0);
  }

  /** Reads a batch. Anything that it cannot read is a {@link RuntimeException}. */
  static final class Reader {
    private final ByteBuffer in;
    private final Header header;

    Reader(Buffer bytes) {
      in = ByteBuffer.wrap(bytes.getBytes());
      byte format = in.get();
      if (format != FORMAT) {
        throw new IllegalArgumentException("unknown format " + format);
      }
      header =
          new Header(
              text(),
              in.getLong(),
              in.getLong(),
              new Load(in.get() != 0, in.get() != 0, in.getInt(), in.getInt()));
    }

    Header header() {
      return header;
    }

    /** The sender's own links are read as having come through {@code peer}. */
    void read(int peer, Consumer<ToRoom> toRoom, Consumer<ToPage> toPage) {
      while (in.hasRemaining()) {
        byte kind = in.get();
        switch (kind) {
          case ENTER -> toRoom.accept(enter(link(peer), text()));
          case TEXT_IN -> toRoom.accept(new ToRoom.Text(link(peer), text()));
          case BINARY_IN -> toRoom.accept(new ToRoom.Binary(link(peer), bytes()));
          case PACE -> toRoom.accept(new ToRoom.Pace(link(peer), in.get(), in.get() != 0));
          case DROP -> toRoom.accept(new ToRoom.Drop(link(peer)));
          case TEXT_OUT -> toPage.accept(new ToPage.Text(links(), text()));
          case BINARY_OUT -> toPage.accept(new ToPage.Binary(links(), bytes()));
          case CLOSE -> toPage.accept(new ToPage.Close(links(), CloseCode.valueOf(text()), text()));
          case JOINED -> toPage.accept(new ToPage.Joined(links(), text(), in.get() != 0));
          default -> throw new IllegalArgumentException("unknown item " + kind);
        }
      }
    }

    private ToRoom enter(long link, String text) {
      Join asSent = (Join) ControlMessage.parse(text);
      return new ToRoom.Enter(link, asSent.by(Person.ofKey(text()), text()), text);
    }

    private long link(int peer) {
      return Links.viaPeer(peer, in.getLong());
    }

    private long[] links() {
      long[] links = new long[count(Long.BYTES)];
      for (int i = 0; i < links.length; i++) {
        links[i] = Links.withoutPeer(in.getLong());
      }
      return links;
    }

    private String text() {
      return new String(bytes(), UTF_8);
    }

    private byte[] bytes() {
      byte[] bytes = new byte[count(1)];
      in.get(bytes);
      return bytes;
    }

    private int count(int bytesEach) {
      int count = in.getInt();
      if (count > in.remaining() / bytesEach) {
        throw new IllegalArgumentException("cut short");
      }
      return count;
    }
  }
}
