package dev.roomhub.room.sources;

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

/** State with one writer, for one match: a player's fields, the shared state or the pawns. */
public final class Source {
  /** A page whose clock is far off must not place its samples just anywhere on other screens. */
  private static final double OLDEST_MS = 10_000;

  private static final double NEWEST_MS = 1_000;

  /**
   * Readers get every frame, every second or every fourth, and each of these rates has a stream.
   */
  public static final int RATES = 3;

  private final int member;
  private final DeltaDecoder decoder = new DeltaDecoder();
  private final @Nullable Stream[] streams = new Stream[RATES];
  private Sample latest;
  private double jumpedAt;

  /** Readers are told of a newcomer without its fields, so its first sample has them all. */
  private boolean unwritten = true;

  public Source(int member, ObjectValue initial) {
    this.member = member;
    latest = new Sample(initial, 0, false, true, null);
    for (int rate = 0; rate < streams.length; rate++) {
      restart(rate);
    }
  }

  /** The time that a page gave, unless it lies too far ahead of the room's clock. */
  public static double notTooNew(double time, double now) {
    return Math.min(time, now + NEWEST_MS);
  }

  public Sample latest() {
    return latest;
  }

  /** The time of the last sample in which anything jumped. */
  public double jumpedAt() {
    return jumpedAt;
  }

  public ObjectValue value() {
    return latest.value();
  }

  /** What a change makes of the value. Nothing takes effect until {@link #write}. */
  public ObjectValue decode(Write.Change change) {
    return decoder.apply(change.delta(), latest.value());
  }

  public void write(Write.Change change, ObjectValue value, double now) {
    double time = Math.max(now - OLDEST_MS, notTooNew(change.time(), now));
    unwritten = false;
    jumpedAt = change.snap() == null ? jumpedAt : time;
    offer(new Sample(value, time, latest.ready() || change.ready(), change.rest(), change.snap()));
  }

  /** Speaks for a writer that is gone, so that other screens stop its motion. */
  public void comeToRest(double frameMs) {
    if (!latest.rest()) {
      offer(new Sample(value(), latest.time() + frameMs, latest.ready(), true, null));
    }
  }

  /** Begins a rate's stream anew. All its readers must have the present value. */
  public void restart(int rate) {
    streams[rate] = new Stream(unwritten ? ObjectValue.EMPTY : value(), latest);
  }

  /** Nobody reads that rate, so nothing is kept for it until its {@link #restart}. */
  public void pause(int rate) {
    streams[rate] = null;
  }

  public void writeChanges(int rate, FrameWriter frame) {
    Objects.requireNonNull(streams[rate]).writeTo(frame, member);
  }

  public long heapBytes() {
    Value mask = latest.snap();
    return Cost.heapBytes(value())
        + decoder.heapBytes()
        + (mask == null ? 0 : Cost.heapBytes(mask));
  }

  public void writeWhole(FrameWriter copy) {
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

  public void writeTo(WireWriter out) {
    out.writeValue(value());
    out.writeTime(latest.time());
    out.writeFlag(latest.ready());
  }

  public static Source read(int member, WireReader in) {
    Source source = new Source(member, in.readObject());
    source.latest = new Sample(source.value(), in.readTime(), in.readFlag(), true, null);
    source.unwritten = false;
    return source;
  }
}
