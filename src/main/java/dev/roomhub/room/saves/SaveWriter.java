package dev.roomhub.room.saves;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.room.membership.Request;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets a room's saves onto disk. Those that wait behind a slow database merge into the newest, and
 * one that fails is tried again, so that it outlasts the host who made it.
 */
final class SaveWriter {
  private static final int REQUESTS_OF_A_SAVE = 1_024;
  private static final double RETRY_MS = 2_000;

  /** Each is the last save of another match. Past this the oldest is given up. */
  private static final int FAILED_SAVES = 4;

  /**
   * Under a claim that the database has not given, it makes one only if there is no save, since its
   * person was never asked about overwriting it.
   */
  private final class Saving implements SaveQueue.Job {
    final SaveClaim claim;
    final String version;
    final List<Request> requests = new ArrayList<>();
    Value data = Value.Constant.NULL;

    /** Which of its claim's saves the data is. */
    long serial;

    String failure = "";

    Saving(SaveClaim claim, String version) {
      this.claim = claim;
      this.version = version;
    }

    boolean isNewest() {
      return claim.isNewest(serial);
    }

    @Override
    public SaveRequest first() {
      if (claim.number() == 0) {
        return new SaveRequest.Peek(claim.key());
      }
      String json = data == Value.Constant.NULL ? null : Json.toNode(data).toString();
      return new SaveRequest.Write(claim.key(), claim.number(), json, version);
    }

    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      if (answer instanceof SaveAnswer.Peeked peeked && !exists(claim.key(), peeked)) {
        return new SaveRequest.Claim(claim.key());
      }
      if (answer instanceof SaveAnswer.Claimed claimed && claimed.json() == null) {
        granted(claim, claimed);
        return first();
      }
      ended(this, answer);
      return null;
    }
  }

  private final SaveQueue queue;
  private final OutputGate gate;
  private final BiConsumer<SaveClaim, @Nullable String> outcomes;

  /** Each is the newest save of its claim. */
  private final List<Saving> failed = new ArrayList<>(0);

  private double retriedAt;
  private long awaitedStamp;

  /** {@code outcomes} is told of each attempt: why it was not written, or null. */
  SaveWriter(SaveQueue queue, OutputGate gate, BiConsumer<SaveClaim, @Nullable String> outcomes) {
    this.queue = queue;
    this.gate = gate;
    this.outcomes = outcomes;
  }

  long heapBytes() {
    return isBusy() ? unwritten().mapToLong(saving -> Cost.heapBytes(saving.data)).sum() : 0;
  }

  boolean isBusy() {
    return !queue.isEmpty() || !failed.isEmpty();
  }

  /** A save that is yet to be written counts. */
  boolean exists(SaveRequest.Key key, SaveAnswer.Peeked inDatabase) {
    return inDatabase.found()
        || failedFor(key).anyMatch(newer -> newer.data != Value.Constant.NULL);
  }

  /** Why the database lacks the newest save of that key; null if it has it. */
  @Nullable String failure(SaveRequest.Key key) {
    return failedFor(key).map(newer -> newer.failure).findFirst().orElse(null);
  }

  /** {@code version} is the game's. */
  void write(SaveClaim claim, Request request, Value data, String version) {
    failed.removeIf(older -> older.claim.equals(claim));
    Saving waiting = openForMerging(claim);
    Saving saving = waiting != null ? waiting : new Saving(claim, version);
    saving.data = data;
    saving.serial = claim.nextSerial();
    saving.requests.add(request);
    if (waiting == null) {
      queue.add(claim.key(), saving);
    }
  }

  void granted(SaveClaim claim, SaveAnswer.Claimed claimed) {
    claim.setNumber(claimed.claim());
    // A room restored without the number would take its own save for an earlier one.
    holdWritesForCheckpoint();
  }

  void checkpointed() {
    queue.holdWrites(!gate.passes(awaitedStamp));
  }

  /** A closing room takes no more checkpoints, and in the end stops waiting for the database. */
  void roomIsClosing(boolean givesUp) {
    queue.holdWrites(false);
    if (givesUp) {
      failed.clear();
    }
  }

  void tick(double now) {
    if (!failed.isEmpty() && now - retriedAt >= RETRY_MS) {
      retriedAt = now;
      retry();
    }
  }

  void retry() {
    List<Saving> again = List.copyOf(failed);
    failed.clear();
    again.forEach(saving -> queue.add(saving.claim.key(), saving));
  }

  private void ended(Saving saving, SaveAnswer answer) {
    String reason = answer instanceof SaveAnswer.Written ? null : whyNotWritten(answer);
    boolean forNow = answer instanceof SaveAnswer.Failed;
    for (Request request : saving.requests) {
      ObjectNode reply = reason == null ? request.yes() : request.no(reason);
      request.answer(forNow ? reply.put("again", true) : reply);
    }
    saving.requests.clear();
    if (answer instanceof SaveAnswer.Failed failure && saving.isNewest()) {
      saving.failure = failure.reason();
      failed.add(saving);
      failed.subList(0, Math.max(0, failed.size() - FAILED_SAVES)).clear();
    }
    outcomes.accept(saving.claim, reason);
  }

  private static String whyNotWritten(SaveAnswer answer) {
    if (answer instanceof SaveAnswer.Failed failure) {
      return failure.reason();
    }
    return answer instanceof SaveAnswer.Superseded
        ? "A newer game has taken this save over."
        : "The saves were out of reach when this match began, and there is an earlier save.";
  }

  private @Nullable Saving openForMerging(SaveClaim claim) {
    return queue.lastWaiting(claim.key()) instanceof Saving last
            && last.claim.equals(claim)
            && last.requests.size() < REQUESTS_OF_A_SAVE
        ? last
        : null;
  }

  private Stream<Saving> failedFor(SaveRequest.Key key) {
    return failed.stream().filter(saving -> saving.claim.key().equals(key));
  }

  private Stream<Saving> unwritten() {
    Stream<Saving> queued =
        queue.all().stream().filter(Saving.class::isInstance).map(Saving.class::cast);
    return Stream.concat(queued, failed.stream());
  }

  void holdWritesForCheckpoint() {
    awaitedStamp = gate.stamp();
    checkpointed();
  }

  /** A snapshot with the saves must not be restored once a newer one has been written. */
  void writeTo(WireWriter out, boolean withUnwritten, Consumer<SaveClaim> writeClaim) {
    out.writeList(
        withUnwritten ? unwritten().filter(Saving::isNewest).toList() : List.<Saving>of(),
        saving -> {
          writeClaim.accept(saving.claim);
          out.writeString(saving.version);
          out.writeValue(saving.data);
        });
  }

  void readFrom(WireReader in, Supplier<SaveClaim> readClaim) {
    for (int left = in.readSmall(); left > 0; left--) {
      Saving saving = new Saving(readClaim.get(), in.readString());
      saving.data = in.readValue();
      failed.add(saving);
      // For the same reason, nothing is written until this snapshot has been replaced.
      holdWritesForCheckpoint();
    }
  }
}
