package dev.roomhub.room;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.Json;
import dev.roomhub.protocol.Spec;
import dev.roomhub.protocol.WireReader;
import dev.roomhub.protocol.WireWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A room's dealings with the saves. Saves that wait behind a slow database merge into the newest.
 * One that fails is tried again, so that it outlasts the host who made it.
 */
final class SaveKeeper {
  private static final int ASKERS_OF_A_SAVE = 1_024;
  private static final double RETRY_MS = 2_000;

  /** Each is the last save of another match. Past this the oldest is given up. */
  private static final int FAILED_SAVES = 4;

  /** The right to write one person's save. {@code number} is 0 until the database has given it. */
  static final class Claim {
    final SaveRequest.Key key;
    long number;

    /** How many saves have been made under it. */
    private long saves;

    private Claim(SaveRequest.Key key) {
      this.key = key;
    }
  }

  private record OneRequest(SaveRequest first, Consumer<SaveAnswer> done) implements SaveQueue.Job {
    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      done.accept(answer);
      return null;
    }
  }

  /**
   * Continue's claim. It fails while the newest save is unwritten, since it would load an older.
   */
  private final class Loading implements SaveQueue.Job {
    private final OneRequest claiming;

    Loading(OneRequest claiming) {
      this.claiming = claiming;
    }

    @Override
    public @Nullable SaveRequest first() {
      Saving newer = failedFor(claiming.first().key());
      return newer == null ? claiming.first() : next(new SaveAnswer.Failed(newer.failure));
    }

    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      return claiming.next(answer);
    }
  }

  /**
   * Under a claim that the database has not given, it makes one only if there is no save, since its
   * owner was never asked about overwriting it.
   */
  private final class Saving implements SaveQueue.Job {
    final Claim claim;
    final String version;
    final List<Asker> askers = new ArrayList<>();
    Value data = Value.Constant.NULL;

    /** Which of its claim's saves the data is. */
    long serial;

    String failure = "";

    Saving(Claim claim, String version) {
      this.claim = claim;
      this.version = version;
    }

    boolean isNewest() {
      return serial == claim.saves;
    }

    @Override
    public SaveRequest first() {
      if (claim.number == 0) {
        return new SaveRequest.Peek(claim.key);
      }
      String json = data == Value.Constant.NULL ? null : Json.toNode(data).toString();
      return new SaveRequest.Write(claim.key, claim.number, json, version);
    }

    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      if (answer instanceof SaveAnswer.Peeked peeked && !exists(claim.key, peeked)) {
        return new SaveRequest.Claim(claim.key);
      }
      if (answer instanceof SaveAnswer.Claimed claimed && claimed.json() == null) {
        granted(claim, claimed);
        return first();
      }
      ended(this, answer);
      return null;
    }
  }

  private final String namespace;
  private final String slot;
  private final Changes changes;
  private final RoomOutput output;
  private final SaveQueue queue;

  /** Each is the newest save of its claim. */
  private final List<Saving> failed = new ArrayList<>(0);

  private double retriedAt;
  private long awaitedVersion;
  private @Nullable Claim claim;
  private @Nullable String unsaved;

  SaveKeeper(Spec spec, Changes changes, RoomOutput output) {
    namespace = spec.namespace();
    slot = spec.slot();
    this.changes = changes;
    this.output = output;
    queue = new SaveQueue(output);
  }

  long heapBytes() {
    return isBusy() ? unwritten().mapToLong(saving -> Cost.heapBytes(saving.data)).sum() : 0;
  }

  boolean isBusy() {
    return !queue.isEmpty() || !failed.isEmpty();
  }

  /** The person for whom this match saves. */
  @Nullable String owner() {
    return claim == null ? null : claim.key.owner();
  }

  /** Why this match's latest save is not on disk; null if it is. */
  @Nullable String unsaved() {
    return unsaved;
  }

  void peek(Asker asker, Consumer<SaveAnswer> done) {
    SaveRequest.Key key = keyOf(asker.member().person);
    Consumer<SaveAnswer> tell =
        answer -> {
          if (answer instanceof SaveAnswer.Peeked peeked) {
            boolean found = exists(key, peeked);
            asker.answer(output, asker.yes().put("found", found));
            done.accept(new SaveAnswer.Peeked(found));
          } else if (answer instanceof SaveAnswer.Failed failure) {
            asker.refuse(output, failure.reason());
            done.accept(failure);
          }
        };
    queue.add(key, new OneRequest(new SaveRequest.Peek(key), tell));
  }

  /** Asks for a member's save. Nothing is written under the claim until it is {@link #use}d. */
  Claim claim(Member owner, boolean toContinue, Consumer<SaveAnswer> done) {
    Claim asked = new Claim(keyOf(owner.person));
    OneRequest claiming =
        new OneRequest(
            new SaveRequest.Claim(asked.key),
            answer -> {
              if (answer instanceof SaveAnswer.Claimed claimed) {
                granted(asked, claimed);
              }
              done.accept(answer);
            });
    retry();
    queue.add(asked.key, toContinue ? new Loading(claiming) : claiming);
    return asked;
  }

  /** A claim that is made at the first save, and only if the member has none by then. */
  Claim claimIfFree(Member owner) {
    return new Claim(keyOf(owner.person));
  }

  /** The match that begins now saves under this claim, or not at all. */
  void use(@Nullable Claim forMatch) {
    claim = forMatch;
    tell(null);
  }

  /**
   * A start was refused after its claim. If that took the running match's save, it gets it back.
   */
  void giveBack(@Nullable Claim unused) {
    if (unused != null
        && claim != null
        && unused.key.equals(claim.key)
        && claim.number > 0
        && unused.number == claim.number + 1) {
      claim.number = unused.number;
    }
  }

  /** {@code version} is the game's. */
  void save(Asker asker, Value data, String version) {
    Claim under = claim;
    if (under == null) {
      String reason = "No match that saves has been started.";
      asker.refuse(output, reason);
      tell(reason);
      return;
    }
    failed.removeIf(older -> older.claim.equals(under));
    Saving waiting = waitingUnder(under);
    boolean merges = waiting != null && waiting.askers.size() < ASKERS_OF_A_SAVE;
    Saving saving = merges ? Objects.requireNonNull(waiting) : new Saving(under, version);
    saving.data = data;
    saving.serial = ++under.saves;
    saving.askers.add(asker);
    if (!merges) {
      queue.add(under.key, saving);
    }
  }

  void answered(long ticket, SaveAnswer answer) {
    queue.answered(ticket, answer);
  }

  void tick(double now) {
    if (!failed.isEmpty() && now - retriedAt >= RETRY_MS) {
      retriedAt = now;
      retry();
    }
  }

  void checkpointed() {
    queue.holdWrites(changes.keptVersion() < awaitedVersion);
  }

  /** It takes no more checkpoints, so none is waited for. */
  void roomIsClosing() {
    queue.holdWrites(false);
  }

  /** The room has waited long enough for the database. */
  void giveUp() {
    failed.clear();
  }

  private void retry() {
    List<Saving> again = List.copyOf(failed);
    failed.clear();
    again.forEach(saving -> queue.add(saving.claim.key, saving));
  }

  private void ended(Saving saving, SaveAnswer answer) {
    String reason = answer instanceof SaveAnswer.Written ? null : whyNotWritten(answer);
    boolean forNow = answer instanceof SaveAnswer.Failed;
    for (Asker asker : saving.askers) {
      ObjectNode reply = reason == null ? asker.yes() : asker.no(reason);
      asker.answer(output, forNow ? reply.put("again", true) : reply);
    }
    saving.askers.clear();
    if (answer instanceof SaveAnswer.Failed failure && saving.isNewest()) {
      saving.failure = failure.reason();
      failed.add(saving);
      failed.subList(0, Math.max(0, failed.size() - FAILED_SAVES)).clear();
    }
    if (saving.claim.equals(claim)) {
      tell(reason);
    }
  }

  private void tell(@Nullable String reason) {
    if (!Objects.equals(reason, unsaved)) {
      unsaved = reason;
      changes.news();
    }
  }

  private @Nullable Saving waitingUnder(Claim under) {
    List<SaveQueue.Job> waiting = queue.waiting(under.key);
    return !waiting.isEmpty()
            && waiting.get(waiting.size() - 1) instanceof Saving last
            && last.claim.equals(under)
        ? last
        : null;
  }

  private @Nullable Saving failedFor(SaveRequest.Key key) {
    return failed.stream().filter(saving -> saving.claim.key.equals(key)).findFirst().orElse(null);
  }

  /** A save that is yet to be written counts. */
  private boolean exists(SaveRequest.Key key, SaveAnswer.Peeked inDatabase) {
    Saving newer = failedFor(key);
    return inDatabase.found() || (newer != null && newer.data != Value.Constant.NULL);
  }

  private void granted(Claim asked, SaveAnswer.Claimed claimed) {
    asked.number = claimed.claim();
    // A room restored without the number would take its own save for an earlier one.
    writeOnceKept();
  }

  private void writeOnceKept() {
    awaitedVersion = changes.mustKeep();
    checkpointed();
  }

  private Stream<Saving> unwritten() {
    Stream<Saving> queued =
        queue.all().stream().filter(Saving.class::isInstance).map(Saving.class::cast);
    return Stream.concat(queued, failed.stream());
  }

  private static String whyNotWritten(SaveAnswer answer) {
    if (answer instanceof SaveAnswer.Failed failure) {
      return failure.reason();
    }
    return answer instanceof SaveAnswer.Superseded
        ? "A newer game has taken this save over."
        : "The saves were out of reach when this match began, and there is an earlier save.";
  }

  private SaveRequest.Key keyOf(String person) {
    return new SaveRequest.Key(namespace, slot, person);
  }

  void writeTo(WireWriter out) {
    out.writeFlag(claim != null);
    if (claim != null) {
      out.writeString(claim.key.owner());
      out.writeUint(claim.number);
    }
  }

  void readFrom(WireReader in) {
    if (in.readFlag()) {
      claim = new Claim(keyOf(in.readString()));
      claim.number = in.readUint();
    }
  }

  /** A routine checkpoint must not hold the saves: restored later, it could undo a newer one. */
  void writeUnsavedTo(WireWriter out, boolean withSaves) {
    out.writeString(Objects.toString(unsaved, ""));
    out.writeList(
        withSaves ? unwritten().filter(Saving::isNewest).toList() : List.<Saving>of(),
        saving -> {
          out.writeFlag(saving.claim.equals(claim));
          out.writeString(saving.claim.key.owner());
          out.writeUint(saving.claim.number);
          out.writeString(saving.version);
          out.writeValue(saving.data);
        });
  }

  void readUnsavedFrom(WireReader in) {
    String reason = in.readString();
    unsaved = reason.isEmpty() ? null : reason;
    failed.addAll(in.readList(() -> readSaving(in)));
    if (!failed.isEmpty()) {
      // For the same reason, nothing is written until this snapshot has been replaced.
      writeOnceKept();
    }
  }

  private Saving readSaving(WireReader in) {
    boolean ofThisMatch = in.readFlag();
    Claim stored = new Claim(keyOf(in.readString()));
    stored.number = in.readUint();
    Saving saving = new Saving(ofThisMatch && claim != null ? claim : stored, in.readString());
    saving.data = in.readValue();
    return saving;
  }
}
