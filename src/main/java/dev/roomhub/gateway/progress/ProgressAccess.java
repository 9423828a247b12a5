package dev.roomhub.gateway.progress;

import dev.roomhub.progress.ProgressStore;
import dev.roomhub.protocol.control.Person;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The way to profiles and boards for the sockets of one event loop. */
public record ProgressAccess(ProgressStore store, Context context, Predicate<String> refereed) {
  /** The database's own reason is for the operator's log. */
  static final String UNAVAILABLE = "The hub cannot reach its database right now.";

  /** Completes once a user who is new to the namespace has what they had there as a guest. */
  CompletableFuture<?> takeAlong(String namespace, Person guest, Person person) {
    return person.signedIn()
        ? store.adopt(namespace, guest.digest(), person.digest())
        : CompletableFuture.completedFuture(null);
  }

  <T> Future<T> onLoop(CompletableFuture<T> result) {
    return Future.fromCompletionStage(result, context);
  }
}
