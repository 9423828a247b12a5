package dev.roomhub.room;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.state.Value;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whose save a match has: looks for saves, claims one for a start, and says how its writes go. */
final class SaveKeeper {
  private record OneRequest(SaveRequest first, Consumer<SaveAnswer> done) implements SaveQueue.Job {
    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      done.accept(answer);
      return null;
    }
  }

  /** Continue's claim. It fails while the newest save is unwritten, or it would load an older. */
  private record Loading(OneRequest claiming, SaveWriter writer) implements SaveQueue.Job {
    @Override
    public @Nullable SaveRequest first() {
      String failure = writer.failure(claiming.first().key());
      return failure == null ? claiming.first() : next(new SaveAnswer.Failed(failure));
    }

    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      return claiming.next(answer);
    }
  }

  final SaveWriter writer;
  private final String namespace;
  private final String slot;
  private final Changes changes;
  private final RoomOutput output;
  private final SaveQueue queue;
  private @Nullable SaveClaim claim;
  private @Nullable String unsaved;

  SaveKeeper(Spec spec, Changes changes, RoomOutput output) {
    namespace = spec.namespace();
    slot = spec.slot();
    this.changes = changes;
    this.output = output;
    queue = new SaveQueue(output);
    writer = new SaveWriter(queue, changes, output, this::attempted);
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
            boolean found = writer.exists(key, peeked);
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
  SaveClaim claim(Member owner, boolean toContinue, Consumer<SaveAnswer> done) {
    SaveClaim asked = new SaveClaim(keyOf(owner.person));
    OneRequest claiming =
        new OneRequest(
            new SaveRequest.Claim(asked.key),
            answer -> {
              if (answer instanceof SaveAnswer.Claimed claimed) {
                writer.granted(asked, claimed);
              }
              done.accept(answer);
            });
    writer.retry();
    queue.add(asked.key, toContinue ? new Loading(claiming, writer) : claiming);
    return asked;
  }

  /** A claim that is made at the first save, and only if the member has none by then. */
  SaveClaim claimIfFree(Member owner) {
    return new SaveClaim(keyOf(owner.person));
  }

  /** The match that begins now saves under this claim, or not at all. */
  void use(@Nullable SaveClaim forMatch) {
    claim = forMatch;
    tell(null);
  }

  /**
   * A start was refused after its claim. If that took this match's save, the match gets it back.
   */
  void giveBack(@Nullable SaveClaim unused) {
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
    if (claim != null) {
      writer.write(claim, asker, data, version);
    } else {
      String reason = "No match that saves has been started.";
      asker.refuse(output, reason);
      tell(reason);
    }
  }

  void answered(long ticket, SaveAnswer answer) {
    queue.answered(ticket, answer);
  }

  private void attempted(SaveClaim under, @Nullable String failure) {
    if (under.equals(claim)) {
      tell(failure);
    }
  }

  private void tell(@Nullable String reason) {
    if (!Objects.equals(reason, unsaved)) {
      unsaved = reason;
      changes.news();
    }
  }

  private SaveRequest.Key keyOf(String person) {
    return new SaveRequest.Key(namespace, slot, person);
  }

  void writeTo(WireWriter out) {
    out.writeFlag(claim != null);
    if (claim != null) {
      writeClaim(out, claim);
    }
  }

  void readFrom(WireReader in) {
    claim = in.readFlag() ? readClaim(in) : null;
  }

  void writeUnsavedTo(WireWriter out, boolean isLast) {
    out.writeString(Objects.toString(unsaved, ""));
    writer.writeTo(
        out,
        isLast,
        under -> {
          out.writeFlag(under.equals(claim));
          writeClaim(out, under);
        });
  }

  void readUnsavedFrom(WireReader in) {
    String reason = in.readString();
    unsaved = reason.isEmpty() ? null : reason;
    writer.readFrom(
        in,
        () -> {
          boolean ofThisMatch = in.readFlag();
          SaveClaim stored = readClaim(in);
          return ofThisMatch && claim != null ? claim : stored;
        });
  }

  private static void writeClaim(WireWriter out, SaveClaim written) {
    out.writeString(written.key.owner());
    out.writeUint(written.number);
  }

  private SaveClaim readClaim(WireReader in) {
    SaveClaim read = new SaveClaim(keyOf(in.readString()));
    read.number = in.readUint();
    return read;
  }
}
