package dev.roomhub.gateway.progress;

import dev.roomhub.gateway.limits.Quota;
import dev.roomhub.progress.NotStored;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.protocol.binary.ProfileWrite;
import dev.roomhub.protocol.control.Answers;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.state.Limits;
import io.vertx.core.AsyncResult;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Stores a joined page's writes to its own profile. */
public final class ProfileWriter {
  private static final int MOST_UNANSWERED = 4;

  private final ProgressAccess access;
  private final String namespace;
  private final Person person;
  private final Quota quota;
  private final Consumer<String> say;
  private int unanswered;
  private long begun;

  /** {@code join} has passed the sign-in. */
  public ProfileWriter(ProgressAccess access, Join join, Quota quota, Consumer<String> say) {
    this.access = access;
    this.quota = quota;
    this.say = say;
    namespace = join.spec().namespace();
    person = join.person();
  }

  public void write(byte[] message, boolean isWelcomed, long now) {
    long id = MessageType.requestId(message);
    // The whole profile is written, and its size is known only afterwards.
    int deposit = Math.max(message.length, Limits.PROFILE_BYTES);
    if (access.refereed().test(namespace)) {
      say.accept(Answers.no(id, "Only this game's referee can change a profile.").toString());
    } else if (!isWelcomed) {
      say.accept(Answers.notNow(id, "A profile can be changed only from a seat in a room."));
    } else if (unanswered >= MOST_UNANSWERED) {
      say.accept(Answers.notNow(id, "Over the limit: 4 unanswered writes to a profile."));
    } else if (!quota.allowsSave(deposit, now)) {
      say.accept(Quota.tooManySaves(id));
    } else {
      store(ProfileWrite.parse(message), message.length, deposit);
    }
  }

  /** Tells later whether no write has been under way since this call. */
  public BooleanSupplier watch() {
    long before = unanswered == 0 ? begun : -1;
    return () -> begun == before;
  }

  private void store(ProfileWrite write, int sentBytes, int deposit) {
    unanswered++;
    begun++;
    access
        .onLoop(access.store().patch(namespace, person.digest(), write.patches()))
        .onComplete(outcome -> answer(write.id(), outcome, sentBytes, deposit));
  }

  private void answer(long id, AsyncResult<Integer> outcome, int sentBytes, int deposit) {
    unanswered--;
    if (outcome.succeeded()) {
      quota.settleSave(deposit, Math.max(sentBytes, outcome.result()));
      say.accept(Answers.yes(id).toString());
    } else if (outcome.cause() instanceof NotStored refused) {
      say.accept(Answers.no(id, refused.reason().text()).toString());
    } else {
      quota.settleSave(deposit, sentBytes);
      say.accept(Answers.notNow(id, ProgressAccess.UNAVAILABLE));
    }
  }
}
