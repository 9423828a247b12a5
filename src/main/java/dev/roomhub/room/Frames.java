package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fans changes out. Readers get every frame, every second or every fourth; a frame's body is
 * encoded once for each of these rates, and what is one reader's alone goes ahead of it.
 */
final class Frames {
  static final int RATES = 3;

  /**
   * Effects and far updates can be spared: past this many bytes in one frame the rest are dropped.
   */
  private static final int EXTRA_BYTES = 128 * 1024;

  private static final class Rate {
    final int index;
    final int div;
    final List<byte[]> extras = new ArrayList<>();
    int extraBytes;

    /** The version of the room that its last frame showed. */
    long sentVersion;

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

  private final Rate[] rates = {new Rate(0), new Rate(1), new Rate(2)};
  private final Roster roster;
  private final HostDuty duty;
  private final HostState state;
  private final World world;
  private final Changes changes;
  private final RoomOutput output;
  private long ticks;

  Frames(
      Roster roster,
      HostDuty duty,
      HostState state,
      World world,
      Changes changes,
      RoomOutput output) {
    this.roster = roster;
    this.duty = duty;
    this.state = state;
    this.world = world;
    this.changes = changes;
    this.output = output;
  }

  /** Adds a section, such as an effect, to every rate's next frame. */
  void addForAll(byte[] section) {
    for (Rate rate : rates) {
      if (rate.extraBytes + section.length <= EXTRA_BYTES) {
        rate.extras.add(section);
        rate.extraBytes += section.length;
      }
    }
  }

  void tick(double now) {
    ticks++;
    world.moved();
    byte[] farUpdate = world.hasView() ? world.nextFarUpdate(now) : null;
    if (farUpdate != null) {
      addForAll(farUpdate);
    }
    for (Rate rate : rates) {
      if (ticks % rate.div == 0) {
        send(rate, now);
      }
    }
    if (ticks % rates[RATES - 1].div == 0) {
      moveReadersBetweenRates();
    }
  }

  /** Sends every rate's pending frame, so that the event that follows overtakes no change. */
  void flush(double now) {
    world.moved();
    for (Rate rate : rates) {
      send(rate, now);
    }
  }

  /** A new match: every reader starts again from a full copy. */
  void discard() {
    Arrays.stream(rates).forEach(Rate::clearExtras);
    for (Member member : roster.members) {
      Reader reader = member.reader();
      if (reader != null) {
        reader.fallBehind();
      }
    }
  }

  void thingsWereRemoved() {
    Arrays.stream(rates).forEach(rate -> rate.owesRemovals = true);
  }

  /**
   * Sends what only waited for a checkpoint: who won a thing, and verdicts whose writes are out.
   */
  void sendKeptAnswers(double now) {
    for (Member member : roster.members) {
      Reader reader = member.reader();
      if (reader != null && reader.isCurrent()) {
        FrameWriter frame = FrameWriter.frame(now);
        Rate rate = rateOf(reader);
        reader.sight.writeReplies(frame, member, changes.keptVersion());
        if (!rate.owesRemovals) {
          member.ledger.writeVerdicts(
              frame, reader, Math.min(changes.keptVersion(), rate.sentVersion));
        }
        if (!frame.isEmpty()) {
          reader.send(output, frame.toBytes());
        }
      }
    }
  }

  /** Sends a full copy, from which the reader follows its rate. Call {@link #flush} first. */
  void sendCopy(Member member, Reader reader, double now) {
    FrameWriter copy = FrameWriter.copy(now);
    state.shared.writeWhole(copy);
    if (!world.hasView()) {
      roster.members.forEach(each -> each.fields.writeWhole(copy));
    }
    if (state.saved != null) {
      copy.saved(state.saved.version(), state.saved.data());
    }
    reader.secrets = ObjectValue.EMPTY;
    reader.notes = ObjectValue.EMPTY;
    state.writePrivate(copy, member, reader, duty.isHost(member));
    reader.sight.writeWhole(copy, member, now);
    reader.send(output, copy.toBytes());
    reader.standing = Reader.Standing.CURRENT;
  }

  /** Takes readers who have just had a full copy into their rates. */
  void admit(List<Reader> readers) {
    readers.forEach(this::moveToWantedRate);
    readers.stream().map(this::rateOf).distinct().forEach(this::restart);
  }

  /** The page asks for a rate. It is answered now, or when the rate changes. */
  void ask(Reader reader, int div) {
    reader.pageDiv = div;
    if (reader.wantedDiv() == reader.div) {
      tellRate(reader);
    }
  }

  private void send(Rate rate, double now) {
    rate.sentVersion = changes.version();
    rate.owesRemovals = false;
    FrameWriter body = null;
    FrameWriter part = null;
    long[] links = new long[roster.members.size()];
    int count = 0;
    for (Member member : roster.members) {
      Reader reader = member.reader();
      if (reader == null || !reader.isCurrent() || reader.div != rate.div) {
        continue;
      }
      body = body == null ? body(rate, now) : body;
      if (world.hasView()) {
        sendOwnFrame(body, member, reader, now);
        continue;
      }
      part = part == null || !part.isEmpty() ? FrameWriter.privatePart(now) : part;
      writePrivate(part, member, reader, now);
      if (!part.isEmpty()) {
        reader.send(output, part.toBytes());
      }
      if (!part.isEmpty() || !body.isEmpty()) {
        links[count++] = reader.link;
      }
    }
    if (body == null) {
      state.shared.pause(rate.index);
      for (Member member : roster.members) {
        member.fields.pause(rate.index);
      }
    } else if (count > 0) {
      output.send(count == links.length ? links : Arrays.copyOf(links, count), body.toBytes());
    }
    rate.clearExtras();
  }

  /** In an open world nearly all of a frame is one reader's, so each gets a single message. */
  private void sendOwnFrame(FrameWriter body, Member member, Reader reader, double now) {
    FrameWriter frame = body.fork();
    writePrivate(frame, member, reader, now);
    if (!frame.isEmpty()) {
      reader.send(output, frame.toBytes());
    }
  }

  private FrameWriter body(Rate rate, double now) {
    FrameWriter frame = FrameWriter.frame(now);
    state.shared.writeChanges(rate.index, frame);
    if (!world.hasView()) {
      for (Member member : roster.members) {
        member.fields.writeChanges(rate.index, frame);
      }
    }
    rate.extras.forEach(frame::section);
    return frame;
  }

  private void writePrivate(FrameWriter part, Member member, Reader reader, double now) {
    // A new host gets the secrets just ahead of the news, since a failover may yet undo its duty.
    boolean told = reader.knownEpoch == duty.epoch() || !changes.holdsNews();
    state.writePrivate(part, member, reader, duty.isHost(member) && told);
    reader.sight.writeReplies(part, member, changes.keptVersion());
    reader.sight.writeNews(part, member, now);
    member.ledger.writeVerdicts(part, reader, changes.keptVersion());
  }

  /** Only right after a frame that every rate got, when all readers have the same state. */
  private void moveReadersBetweenRates() {
    List<Reader> movers = new ArrayList<>(0);
    for (Member member : roster.members) {
      Reader reader = member.reader();
      if (reader != null && reader.isCurrent() && reader.wantedDiv() != reader.div) {
        movers.add(reader);
      } else if (reader != null && reader.standing == Reader.Standing.BEHIND) {
        // It follows no rate until its full copy, but its page and the room list should know.
        moveToWantedRate(reader);
      }
    }
    if (!movers.isEmpty()) {
      admit(movers);
    }
  }

  private void moveToWantedRate(Reader reader) {
    if (reader.wantedDiv() != reader.div) {
      reader.div = reader.wantedDiv();
      tellRate(reader);
    }
  }

  /** A newcomer to a rate has no path table, so the rate numbers its paths afresh. */
  private void restart(Rate rate) {
    state.shared.restart(rate.index);
    roster.members.forEach(member -> member.fields.restart(rate.index));
  }

  private void tellRate(Reader reader) {
    int every = reader.div * Room.FRAME_MS;
    reader.send(output, Json.message("rate").put("div", reader.div).put("every", every).toString());
  }

  private Rate rateOf(Reader reader) {
    return rates[Integer.numberOfTrailingZeros(reader.div)];
  }
}
