package dev.roomhub.room.sources;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Sample;
import dev.roomhub.protocol.codec.DeltaEncoder;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One source's samples on their way to the readers of one rate. Between two frames they merge into
 * at most three: motion, the stop that ended it, and motion since. The stop is kept because a page
 * that missed it would draw a slow slide where there was a pause.
 */
final class Stream {

  private final DeltaEncoder encoder;
  private boolean sentReady;
  private boolean sentRest;
  private @Nullable Sample beforeStop;
  private @Nullable Sample stop;
  private @Nullable Sample afterStop;

  Stream(ObjectValue readersHave, Sample latest) {
    encoder = DeltaEncoder.tracking(readersHave);
    sentReady = latest.ready();
    sentRest = latest.rest();
  }

  void offer(Sample sample) {
    if (!sample.rest() && stop == null) {
      beforeStop = merged(beforeStop, sample);
    } else if (!sample.rest()) {
      afterStop = merged(afterStop, sample);
    } else if (afterStop == null) {
      stop = merged(stop, sample);
    } else {
      beforeStop = merged(beforeStop, merged(stop, afterStop));
      afterStop = null;
      stop = sample;
    }
  }

  void writeTo(FrameWriter frame, int member) {
    write(frame, member, beforeStop);
    write(frame, member, stop);
    write(frame, member, afterStop);
    beforeStop = null;
    stop = null;
    afterStop = null;
  }

  private void write(FrameWriter frame, int member, @Nullable Sample sample) {
    if (sample == null) {
      return;
    }
    boolean flagsAreNews = sample.ready() != sentReady || (sample.rest() && !sentRest);
    if (frame.sample(member, sample, encoder, flagsAreNews)) {
      sentReady = sample.ready();
      sentRest = sample.rest();
    }
  }

  private static Sample merged(@Nullable Sample earlier, Sample later) {
    Value mask = earlier == null ? later.snap() : union(earlier.snap(), later.snap());
    if (mask == null) {
      return later;
    }
    Value bounded = Sample.bounded(mask);
    return new Sample(later.value(), later.time(), later.ready(), later.rest(), bounded);
  }

  private static @Nullable Value union(@Nullable Value one, @Nullable Value other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    if (!(one instanceof ObjectValue some && other instanceof ObjectValue more)) {
      return Value.Constant.TRUE;
    }
    Map<String, Value> masks = some.toMap();
    more.toMap().forEach((key, mask) -> masks.merge(key, mask, Stream::union));
    return ObjectValue.of(masks);
  }
}
