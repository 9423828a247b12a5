package dev.roomhub.protocol.codec;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Draft;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.PatchMismatch;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The receiving end of a stream of deltas: it keeps the table of numbered paths. */
public final class DeltaDecoder {
  private static final class Path {
    final Object[] steps;
    final int heapBytes;
    long last;
    long step;

    Path(Object[] steps, int keyUnits, double start) {
      heapBytes = Cost.CONTAINER * (1 + steps.length) + 2 * keyUnits;
      this.steps = steps;
      last = Thousandths.orZero(start);
    }
  }

  private @Nullable Path[] paths = new Path[0];
  private long heapBytes;

  /** An estimate of the heap that its table takes. */
  public long heapBytes() {
    return heapBytes;
  }

  /** The object after the delta. */
  public ObjectValue apply(Delta delta, ObjectValue before) {
    try {
      Value after = delta.codes.length == 0 ? before : withNumbers(delta, before);
      if (delta.patch != null) {
        after = delta.patch.applyTo(after);
        learnPaths(delta.patch, new ArrayList<>(), 0);
      }
      if (after instanceof ObjectValue object) {
        return object;
      }
      throw Refusal.malformed("state that is not an object");
    } catch (PatchMismatch mismatch) {
      throw Refusal.malformed(String.valueOf(mismatch.getMessage()));
    }
  }

  private Value withNumbers(Delta delta, ObjectValue before) {
    Draft draft = new Draft(before);
    int number = -1;
    for (int i = 0; i < delta.codes.length; i++) {
      number = delta.changedPaths.nextSetBit(number + 1);
      Path path = number < paths.length ? paths[number] : null;
      if (path == null) {
        throw Refusal.malformed("a path number that was never given");
      }
      long code = delta.codes[i];
      draft.setNumber(path.steps, code == Delta.FLOAT_FOLLOWS ? delta.floats[i] : next(path, code));
    }
    return draft.finish();
  }

  private static double next(Path path, long code) {
    path.step += WireReader.unzigzag(code - 1);
    path.last += path.step;
    if (Math.abs(path.last) > Thousandths.MAX) {
      throw Refusal.malformed("a difference that leads out of range");
    }
    return path.last / 1000.0;
  }

  private void learnPaths(Patch patch, List<Object> steps, int keyUnits) {
    if (patch instanceof Patch.Merge merge) {
      learnPathsBelow(merge.changes(), steps, keyUnits);
    } else if (patch instanceof Patch.Items items) {
      learnPathsBelow(items.changes(), steps, keyUnits);
    } else if (patch instanceof Patch.Splice splice) {
      learnPaths(splice.items(), steps, keyUnits);
    } else if (patch instanceof Patch.Track track) {
      if (steps.isEmpty() || keyUnits > Delta.PATH_UNITS) {
        throw Refusal.malformed("a tracked path that is empty or too long");
      }
      if (track.pathNumber() >= paths.length) {
        paths = Arrays.copyOf(paths, Math.min(Delta.PATHS, 2 * track.pathNumber() + 2));
      }
      Path old = paths[track.pathNumber()];
      Path path = new Path(steps.toArray(), keyUnits, track.value().value());
      heapBytes += path.heapBytes - (old == null ? 0 : old.heapBytes);
      paths[track.pathNumber()] = path;
    }
  }

  private void learnPathsBelow(Map<?, Patch> changes, List<Object> steps, int keyUnits) {
    for (Map.Entry<?, Patch> change : changes.entrySet()) {
      steps.add(change.getKey());
      int units = change.getKey() instanceof String key ? key.length() : 0;
      learnPaths(change.getValue(), steps, keyUnits + units);
      steps.remove(steps.size() - 1);
    }
  }
}
