package dev.roomhub.gateway.progress;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Person;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Sends a joining page its profile, after a first sign-in has taken a guest's along. It holds a
 * fresh join back meanwhile, so that the game finds the profile there, but not for long.
 */
public final class ProfileLoader {
  private static final long HOLD_MS = 2_500;
  private static final long RETRY_MS = 2_000;
  private static final long NEVER = Long.MAX_VALUE;

  private final ProgressAccess access;
  private final String namespace;
  private final Person guest;
  private final Person person;
  private final boolean resumes;
  private final boolean wantsProfile;
  private final Consumer<String> say;
  private final Runnable passOn;
  private long heldUntil = NEVER;
  private long retryAt = NEVER;
  private long checkedAt;

  /** {@code join} has passed the sign-in. */
  public ProfileLoader(ProgressAccess access, Join join, Consumer<String> say, Runnable passOn) {
    this.access = access;
    guest = join.guest();
    this.say = say;
    this.passOn = passOn;
    namespace = join.spec().namespace();
    person = join.person();
    resumes = join.resume();
    wantsProfile = join.profile();
  }

  public void begin(long now) {
    checkedAt = now;
    if (resumes || !(wantsProfile || person.signedIn())) {
      passOn.run();
    } else {
      heldUntil = now + HOLD_MS;
      load();
    }
  }

  /** A resume may bring an expired token, which counts only once a room has a seat for it. */
  public void welcomed() {
    if (resumes) {
      load();
    }
  }

  /**
   * For a tab that comes back into view, since its person may have played in another.
   *
   * @param isStillNewest false if the page has written meanwhile, and so knows better
   */
  public void refresh(BooleanSupplier isStillNewest) {
    if (sendsProfile()) {
      access
          .onLoop(read())
          .onSuccess(message -> message.filter(any -> isStillNewest.getAsBoolean()).ifPresent(say));
    }
  }

  public void check(long now) {
    checkedAt = now;
    if (now >= heldUntil) {
      release();
    }
    if (now >= retryAt) {
      retryAt = NEVER;
      load();
    }
  }

  private void load() {
    CompletableFuture<?> moved = access.takeAlong(namespace, guest, person);
    boolean reads = sendsProfile();
    CompletableFuture<Optional<String>> message =
        reads ? moved.thenCompose(done -> read()) : moved.thenApply(done -> Optional.empty());
    access
        .onLoop(message)
        .onComplete(
            outcome -> {
              if (outcome.failed()) {
                retryAt = checkedAt + RETRY_MS;
              } else if (sendsProfile()) {
                outcome.result().ifPresent(say);
              }
              release();
            });
  }

  private CompletableFuture<Optional<String>> read() {
    return access
        .store()
        .profile(namespace, person.digest())
        .thenApply(
            data -> Optional.of(Json.message("profile").set("data", Json.toNode(data)).toString()));
  }

  /** Once a refereed room has the join, what it sends is newer than what is read here. */
  private boolean sendsProfile() {
    return wantsProfile && (heldUntil != NEVER || !access.refereed().test(namespace));
  }

  private void release() {
    if (heldUntil != NEVER) {
      heldUntil = NEVER;
      passOn.run();
    }
  }
}
