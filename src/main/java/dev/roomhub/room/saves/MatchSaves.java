package dev.roomhub.room.saves;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PendingRequest;
import dev.roomhub.room.membership.Request;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.Value;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whose save a match has: looks for saves, claims one for a start, and says how its writes go. */
public final class MatchSaves implements Stored {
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

  private final SaveWriter writer;
  private final String namespace;
  private final String slot;
  private final News news;
  private final SaveQueue queue;
  private @Nullable SaveClaim claim;

  /** Why this match's latest save is not on disk; null if it is. */
  private @Nullable String unsaved;

  public MatchSaves(Spec spec, SaveStore store, OutputGate gate, News news) {
    namespace = spec.namespace();
    slot = spec.slot();
    this.news = news;
    queue = new SaveQueue(store);
    writer = new SaveWriter(queue, gate, this::attempted);
  }

  /** The person for whom this match saves. */
  public @Nullable String person() {
    return claim == null ? null : claim.key().person();
  }

  /** Adds its field to a room message. */
  public void describe(ObjectNode room) {
    room.put("unsaved", unsaved);
  }

  public void peek(PendingRequest request, Consumer<SaveAnswer> done) {
    SaveRequest.Key key = keyOf(request.member().person());
    Consumer<SaveAnswer> tell =
        answer -> {
          if (answer instanceof SaveAnswer.Peeked peeked) {
            boolean found = writer.exists(key, peeked);
            request.answer(request.yes().put("found", found));
            done.accept(new SaveAnswer.Peeked(found));
          } else if (answer instanceof SaveAnswer.Failed failure) {
            request.refuse(failure.reason());
            done.accept(failure);
          }
        };
    queue.add(key, new OneRequest(new SaveRequest.Peek(key), tell));
  }

  /** Asks for a member's save. Nothing is written under the claim until it is {@link #use}d. */
  public SaveClaim claim(Member member, boolean toContinue, Consumer<SaveAnswer> done) {
    SaveClaim asked = new SaveClaim(keyOf(member.person()));
    OneRequest claiming =
        new OneRequest(
            new SaveRequest.Claim(asked.key()),
            answer -> {
              if (answer instanceof SaveAnswer.Claimed claimed) {
                writer.granted(asked, claimed);
              }
              done.accept(answer);
            });
    writer.retry();
    queue.add(asked.key(), toContinue ? new Loading(claiming, writer) : claiming);
    return asked;
  }

  /** A claim that is made at the first save, and only if the member has none by then. */
  public SaveClaim claimIfFree(Member member) {
    return new SaveClaim(keyOf(member.person()));
  }

  /** The match that begins now saves under this claim, or not at all. */
  public void use(@Nullable SaveClaim forMatch) {
    claim = forMatch;
    tell(null);
  }

  /**
   * A start was refused after its claim. If that took this match's save, the match gets it back.
   */
  public void giveBack(@Nullable SaveClaim unused) {
    if (unused != null
        && claim != null
        && unused.key().equals(claim.key())
        && claim.number() > 0
        && unused.number() == claim.number() + 1) {
      claim.setNumber(unused.number());
    }
  }

  /** {@code version} is the game's. */
  public void save(Request request, Value data, String version) {
    if (claim != null) {
      writer.write(claim, request, data, version);
    } else {
      String reason = "No match that saves has been started.";
      request.refuse(reason);
      tell(reason);
    }
  }

  /**
   * For a room whose every checkpoint holds its unwritten saves, since no page could send one
   * again. The database is then never ahead of a checkpoint, so a restore undoes no newer save.
   */
  public void saveOnceCheckpointed(Request request, Value data, String version) {
    writer.holdWritesForCheckpoint();
    save(request, data, version);
  }

  public void answered(long ticket, SaveAnswer answer) {
    queue.answered(ticket, answer);
  }

  public void tick(double now) {
    writer.tick(now);
  }

  /** The gate has opened further. */
  public void checkpointed() {
    writer.checkpointed();
  }

  /** For a closing room: true once nothing is left to write, or worth waiting for. */
  public boolean finish(boolean givesUp) {
    writer.roomIsClosing(givesUp);
    return !writer.isBusy();
  }

  public long heapBytes() {
    return writer.heapBytes();
  }

  private void attempted(SaveClaim under, @Nullable String failure) {
    if (under.equals(claim)) {
      tell(failure);
    }
  }

  private void tell(@Nullable String reason) {
    if (!Objects.equals(reason, unsaved)) {
      unsaved = reason;
      news.tellWithNextFrame();
    }
  }

  private SaveRequest.Key keyOf(String person) {
    return new SaveRequest.Key(namespace, slot, person);
  }

  /** The claim, for the base of a snapshot. */
  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeFlag(claim != null);
    if (claim != null) {
      writeClaim(out, claim);
    }
  }

  @Override
  public void readFrom(WireReader in, double now) {
    claim = in.readFlag() ? readClaim(in) : null;
  }

  /** Why the last save is not on disk and, if asked for, the unwritten saves. */
  public Stored unsavedSection(boolean withUnwritten) {
    return new Stored() {
      @Override
      public void writeTo(WireWriter out, double now) {
        out.writeString(Objects.toString(unsaved, ""));
        writer.writeTo(
            out,
            withUnwritten,
            under -> {
              out.writeFlag(under.equals(claim));
              writeClaim(out, under);
            });
      }

      @Override
      public void readFrom(WireReader in, double now) {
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
    };
  }

  private static void writeClaim(WireWriter out, SaveClaim written) {
    out.writeString(written.key().person());
    out.writeUint(written.number());
  }

  private SaveClaim readClaim(WireReader in) {
    SaveClaim read = new SaveClaim(keyOf(in.readString()));
    read.setNumber(in.readUint());
    return read;
  }
}
