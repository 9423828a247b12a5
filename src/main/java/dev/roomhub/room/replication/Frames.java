package dev.roomhub.room.replication;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.Sockets;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.sources.Source;
import dev.roomhub.room.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fans changes out. Readers get every frame, every second or every fourth; a frame's body is
 * encoded once for each of these rates, and what is one reader's alone goes ahead of it.
 */
public final class Frames implements MemberListener {
  /** Effects can be spared: past this many bytes in one frame the rest are dropped. */
  private static final int EXTRA_BYTES = 128 * 1024;

  private static final class Rate {
    final int index;
    final int div;
    final List<byte[]> extras = new ArrayList<>();
    int extraBytes;

    /** Its last frame showed all changes up to this stamp. */
    long sentStamp;

    /** Things have gone since that frame, and an action that took one is not answered before. */
    boolean owesRemovals;

    Rate(int index) {
      this.index = index;
      div = 1 << index;
    }

    void clearExtras() {
      extras.clear();
      extraBytes = 0;
    }
  }

  private final Rate[] rates =
      IntStream.range(0, Source.RATES).mapToObj(Rate::new).toArray(Rate[]::new);
  private final Readers readers;
  private final FrameContent content;
  private final World world;
  private final OutputGate gate;
  private final Sockets sockets;
  private long ticks;

  public Frames(
      Readers readers, FrameContent content, World world, OutputGate gate, Sockets sockets) {
    this.readers = readers;
    this.content = content;
    this.world = world;
    this.gate = gate;
    this.sockets = sockets;
  }

  /** Adds a section, such as an effect, to every rate's next frame. */
  public void addForAll(byte[] section) {
    for (Rate rate : rates) {
      if (rate.extraBytes + section.length <= EXTRA_BYTES) {
        rate.extras.add(section);
        rate.extraBytes += section.length;
      }
    }
  }

  /** The same for one that cannot be spared. The world bounds those itself. */
  private void addFarUpdate(byte[] section) {
    for (Rate rate : rates) {
      rate.extras.add(section);
    }
  }

  void tick(double now) {
    ticks++;
    world.moved(true);
    world.sendFarUpdates(this::addFarUpdate, now);
    for (Rate rate : rates) {
      if (ticks % rate.div == 0) {
        send(rate, now);
      }
    }
    if (ticks % rates[rates.length - 1].div == 0) {
      moveReadersBetweenRates();
    }
  }

  /** Sends every rate's pending frame, so that the event that follows overtakes no change. */
  void flush(double now) {
    world.moved(false);
    for (Rate rate : rates) {
      send(rate, now);
    }
  }

  @Override
  public void leaving(Member leaver, double now) {
    if (!world.isCrowded()) {
      flush(now);
    } else if (leaver.hasBeenWelcomed()) {
      // A frame for each leaver would cost too much. The room message flushes this.
      addFarUpdate(world.farSectionOf(leaver));
    }
  }

  /** Sends the last frames of a match. Every reader then starts again from a full copy. */
  public void endMatch(double now) {
    flush(now);
    readers.all().forEach(reader -> reader.link().fallBehind());
  }

  public void thingsWereRemoved() {
    Arrays.stream(rates).forEach(rate -> rate.owesRemovals = true);
  }

  /**
   * Sends what only waited for a checkpoint: who won a thing, and verdicts whose writes are out.
   */
  void sendReleasedAnswers(double now) {
    for (Reader reader : readers.all()) {
      if (reader.link().isCurrent()) {
        FrameWriter frame = FrameWriter.frame(now);
        Rate rate = rateOf(reader);
        content.writeReplies(frame, reader);
        if (!rate.owesRemovals) {
          content.writeVerdicts(frame, reader, rate.sentStamp);
        }
        sendUnlessEmpty(frame, reader);
      }
    }
  }

  /** Sends a full copy, from which the reader follows its rate. Call {@link #flush} first. */
  void sendCopy(Reader reader, double now) {
    FrameWriter copy = FrameWriter.copy(now);
    content.writeWhole(copy, reader, now);
    reader.link().send(copy.toBytes());
    reader.link().catchUp();
  }

  /** Takes readers who all have the present state into the rates that they want. */
  void admit(List<Reader> arrivals) {
    arrivals.forEach(readers::moveToWantedRate);
    arrivals.stream().map(this::rateOf).distinct().forEach(rate -> content.restart(rate.index));
  }

  private void send(Rate rate, double now) {
    rate.sentStamp = gate.latest();
    rate.owesRemovals = false;
    FrameWriter body = null;
    FrameWriter part = null;
    long[] links = new long[readers.all().size()];
    int count = 0;
    for (Reader reader : readers.all()) {
      if (reader.div() != rate.div || !reader.link().isCurrent()) {
        continue;
      }
      body = body == null ? body(rate, now) : body;
      if (world.hasView()) {
        // In an open world nearly all of a frame is one reader's, so each gets a single message.
        FrameWriter frame = body.fork();
        content.writePrivate(frame, reader, now);
        sendUnlessEmpty(frame, reader);
        continue;
      }
      part = part == null || !part.isEmpty() ? FrameWriter.privatePart(now) : part;
      content.writePrivate(part, reader, now);
      sendUnlessEmpty(part, reader);
      if (!part.isEmpty() || !body.isEmpty()) {
        links[count++] = reader.link().number();
      }
    }
    if (body == null) {
      content.pause(rate.index);
    } else if (count > 0) {
      sockets.send(count == links.length ? links : Arrays.copyOf(links, count), body.toBytes());
    }
    rate.clearExtras();
  }

  private FrameWriter body(Rate rate, double now) {
    FrameWriter frame = FrameWriter.frame(now).splicing(readers.allTakeSplices(rate.div));
    content.writeCommon(frame, rate.index);
    rate.extras.forEach(frame::section);
    return frame;
  }

  private static void sendUnlessEmpty(FrameWriter frame, Reader reader) {
    if (!frame.isEmpty()) {
      reader.link().send(frame.toBytes());
    }
  }

  /** Only right after a frame that every rate got, when all readers have the same state. */
  private void moveReadersBetweenRates() {
    List<Reader> movers = new ArrayList<>(0);
    for (Reader reader : readers.all()) {
      if (reader.wantsOtherRate() && reader.link().isCurrent()) {
        movers.add(reader);
      } else if (reader.link().isBehind()) {
        // It follows no rate until its full copy, but its page and the room list should know.
        readers.moveToWantedRate(reader);
      }
    }
    if (!movers.isEmpty()) {
      admit(movers);
    }
  }

  private Rate rateOf(Reader reader) {
    return rates[Integer.numberOfTrailingZeros(reader.div())];
  }
}
