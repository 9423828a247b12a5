package dev.roomhub.protocol.binary;

import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import org.jspecify.annotations.Nullable;

/**
 * One player's fields, or the shared state, at the time when their writer took them.
 *
 * @param ready the writer's starting values are in
 * @param rest nothing has moved since the sample before
 * @param snap a mask of the fields that jump here
 */
public record Sample(
    ObjectValue value, double time, boolean ready, boolean rest, @Nullable Value snap) {

  private static final int MASK_BYTES = 16 * 1024;

  /** A larger mask becomes "everything jumps". */
  public static Value bounded(Value mask) {
    return mask.jsonBytes() > MASK_BYTES ? Value.Constant.TRUE : mask;
  }

  int flags() {
    return (ready ? Section.READY : 0)
        | (rest ? Section.REST : 0)
        | (snap != null ? Section.SNAP : 0);
  }
}
