package dev.roomhub.room;

import dev.roomhub.protocol.Json;
import dev.roomhub.protocol.Spec;
import dev.roomhub.protocol.WireReader;
import dev.roomhub.protocol.WireWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A room's dealings with the saves. One request is out at a time, so they take effect in order, and
 * saves that wait behind a slow database merge into the newest.
 */
final class SaveKeeper {
  private static final int JOBS = 16;
  private static final int ASKERS_OF_A_JOB = 1_024;
  private static final SaveAnswer.Failed SWAMPED =
      new SaveAnswer.Failed("The saves cannot keep up. Try again in a moment.");

  /** The right to write one person's save. {@code number} is 0 until the database has given it. */
  static final class Claim {
    final SaveRequest.Key key;
    long number;

    private Claim(SaveRequest.Key key) {
      this.key = key;
    }
  }

  private interface Job {
    SaveRequest first();

    /** The request that follows from an answer, or null when the job is done. */
    @Nullable SaveRequest next(SaveAnswer answer);
  }

  private record OneRequest(SaveRequest first, Consumer<SaveAnswer> done) implements Job {
    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      done.accept(answer);
      return null;
    }
  }

  /**
   * Where the database was down at the start there is no claim. One is then made only if there is
   * no save, since its owner was never asked about overwriting it.
   */
  private final class Saving implements Job {
    final Claim claim;
    final List<Asker> askers = new ArrayList<>();
    Value data = Value.Constant.NULL;

    Saving(Claim claim) {
      this.claim = claim;
    }

    @Override
    public SaveRequest first() {
      if (claim.number == 0) {
        return new SaveRequest.Peek(claim.key);
      }
      String json = data == Value.Constant.NULL ? null : Json.toNode(data).toString();
      return new SaveRequest.Write(claim.key, claim.number, json, spec.version());
    }

    @Override
    public @Nullable SaveRequest next(SaveAnswer answer) {
      if (answer instanceof SaveAnswer.Peeked peeked && !peeked.found()) {
        return new SaveRequest.Claim(claim.key);
      }
      if (answer instanceof SaveAnswer.Claimed claimed) {
        granted(claim, claimed);
        return first();
      }
      for (Asker asker : askers) {
        if (answer instanceof SaveAnswer.Written) {
          asker.answer(output, asker.yes());
        } else {
          asker.refuse(output, whyNotWritten(answer));
        }
      }
      return null;
    }
  }

  private final Spec spec;
  private final Changes changes;
  private final RoomOutput output;

  /** The first is the one whose request is out. */
  private final Deque<Job> jobs = new ArrayDeque<>(1);

  private long ticket;
  private @Nullable Claim claim;

  SaveKeeper(Spec spec, Changes changes, RoomOutput output) {
    this.spec = spec;
    this.changes = changes;
    this.output = output;
  }

  long heapBytes() {
    long bytes = 0;
    for (Job job : jobs) {
      bytes += job instanceof Saving saving ? Cost.heapBytes(saving.data) : 0;
    }
    return bytes;
  }

  boolean isBusy() {
    return !jobs.isEmpty();
  }

  void peek(Asker asker) {
    run(
        new OneRequest(
            new SaveRequest.Peek(keyOf(asker.member().person)),
            answer -> {
              if (answer instanceof SaveAnswer.Peeked peeked) {
                asker.answer(output, asker.yes().put("found", peeked.found()));
              } else if (answer instanceof SaveAnswer.Failed failed) {
                asker.refuse(output, failed.reason());
              }
            }));
  }

  /** Asks for a member's save. Nothing is written under the claim until it is {@link #use}d. */
  Claim claim(Member starter, Consumer<SaveAnswer> done) {
    Claim asked = new Claim(keyOf(starter.person));
    run(
        new OneRequest(
            new SaveRequest.Claim(asked.key),
            answer -> {
              if (answer instanceof SaveAnswer.Claimed claimed) {
                granted(asked, claimed);
              }
              done.accept(answer);
            }));
    return asked;
  }

  /** The match that begins now saves under this claim, or not at all. */
  void use(@Nullable Claim forMatch) {
    claim = forMatch;
  }

  void save(Asker asker, Value data) {
    if (claim == null) {
      asker.refuse(output, "No match that saves has been started.");
    } else if (jobs.size() > 1
        && jobs.getLast() instanceof Saving waiting
        && waiting.claim.equals(claim)
        && waiting.askers.size() < ASKERS_OF_A_JOB) {
      waiting.data = data;
      waiting.askers.add(asker);
    } else {
      Saving saving = new Saving(claim);
      saving.data = data;
      saving.askers.add(asker);
      run(saving);
    }
  }

  void answered(long answeredTicket, SaveAnswer answer) {
    if (answeredTicket != ticket || jobs.isEmpty()) {
      return;
    }
    SaveRequest next = jobs.getFirst().next(answer);
    if (next == null) {
      jobs.removeFirst();
      next = jobs.isEmpty() ? null : jobs.getFirst().first();
    }
    if (next != null) {
      output.askSaves(++ticket, next);
    }
  }

  private void run(Job job) {
    if (jobs.size() == JOBS) {
      job.next(SWAMPED);
      return;
    }
    jobs.addLast(job);
    if (jobs.size() == 1) {
      output.askSaves(++ticket, job.first());
    }
  }

  private void granted(Claim asked, SaveAnswer.Claimed claimed) {
    asked.number = claimed.claim();
    changes.mustKeep();
  }

  private static String whyNotWritten(SaveAnswer answer) {
    if (answer instanceof SaveAnswer.Failed failed) {
      return failed.reason();
    }
    return answer instanceof SaveAnswer.Superseded
        ? "A newer game has taken this save over."
        : "The saves were out of reach when this match began, and there is an earlier save.";
  }

  private SaveRequest.Key keyOf(String person) {
    return new SaveRequest.Key(spec.namespace(), spec.slot(), person);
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
}
