package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Sample;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.DeltaDecoder;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** State with one writer, for one match: a player's fields, or the shared state. */
final class Source {
  /** A page whose clock is far off must not place its samples just anywhere on other screens. */
  private static final double OLDEST_MS = 10_000;

  static final double NEWEST_MS = 1_000;

  private final int member;
  private final DeltaDecoder decoder = new DeltaDecoder();
  private final @Nullable Stream[] streams = new Stream[Frames.RATES];
  private Sample latest;
  private double jumpedAt;

  /** Readers are told of a newcomer without its fields, so its first sample has them all. */
  private boolean unwritten = true;

  Source(int member, ObjectValue initial) {
    this.member = member;
    latest = new Sample(initial, 0, false, true, null);
    for (int rate = 0; rate < streams.length; rate++) {
      restart(rate);
    }
  }

  Sample latest() {
    return latest;
  }

  /** The time of the last sample in which anything jumped. */
  double jumpedAt() {
    return jumpedAt;
  }

  ObjectValue value() {
    return latest.value();
  }

  /** What a change makes of the value. Nothing takes effect until {@link #write}. */
  ObjectValue decode(Write.Change change) {
    return decoder.apply(change.delta(), latest.value());
  }

  void write(Write.Change change, ObjectValue value, double now) {
    double time = Math.max(now - OLDEST_MS, Math.min(now + NEWEST_MS, change.time()));
    unwritten = false;
    jumpedAt = change.snap() == null ? jumpedAt : time;
    offer(new Sample(value, time, latest.ready() || change.ready(), change.rest(), change.snap()));
  }

  /** Speaks for a writer that is gone, so that other screens stop its motion. */
  void comeToRest() {
    if (!latest.rest()) {
      offer(new Sample(value(), latest.time() + Room.FRAME_MS, latest.ready(), true, null));
    }
  }

  /** Begins a rate's stream anew. All its readers must have the present value. */
  void restart(int rate) {
    streams[rate] = new Stream(unwritten ? ObjectValue.EMPTY : value(), latest);
  }

  /** Nobody reads that rate, so nothing is kept for it until its {@link #restart}. */
  void pause(int rate) {
    streams[rate] = null;
  }

  void writeChanges(int rate, FrameWriter frame) {
    Objects.requireNonNull(streams[rate]).writeTo(frame, member);
  }

  long heapBytes() {
    Value mask = latest.snap();
    return Cost.heapBytes(value())
        + decoder.heapBytes()
        + (mask == null ? 0 : Cost.heapBytes(mask));
  }

  void writeWhole(FrameWriter copy) {
    copy.wholeSample(
        member, new Sample(value(), latest.time(), latest.ready(), latest.rest(), null));
  }

  private void offer(Sample sample) {
    latest = sample;
    for (Stream stream : streams) {
      if (stream != null) {
        stream.offer(sample);
      }
    }
  }

  void writeTo(WireWriter out) {
    out.writeValue(value());
    out.writeTime(latest.time());
    out.writeFlag(latest.ready());
  }

  static Source read(int member, WireReader in) {
    Source source = new Source(member, in.readObject());
    source.latest = new Sample(source.value(), in.readTime(), in.readFlag(), true, null);
    source.unwritten = false;
    return source;
  }
}
