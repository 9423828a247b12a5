package dev.roomhub.cluster.owner;

import dev.roomhub.room.saves.SaveAnswer;
import dev.roomhub.room.saves.SaveRequest;
import dev.roomhub.saves.Saves;
import dev.roomhub.saves.database.StorageFull;
import java.util.concurrent.CompletionStage;

/** Puts a room's requests to the database. Every request gets an answer. */
final class SaveAdapter {
  private final Saves saves;

  SaveAdapter(Saves saves) {
    this.saves = saves;
  }

  CompletionStage<SaveAnswer> ask(SaveRequest request, long ownerEpoch) {
    // The cause is the operator's business, and the database has logged it.
    return run(request, ownerEpoch)
        .exceptionally(
            cause ->
                new SaveAnswer.Failed(
                    cause.getCause() instanceof StorageFull
                        ? "The hub is busy: its space for saves is full."
                        : "Saved games cannot be reached right now."));
  }

  private CompletionStage<SaveAnswer> run(SaveRequest request, long ownerEpoch) {
    SaveRequest.Key asked = request.key();
    Saves.Key key = new Saves.Key(asked.namespace(), asked.slot(), asked.person());
    if (request instanceof SaveRequest.Write write) {
      return saves
          .write(key, write.claim(), ownerEpoch, write.json(), write.version())
          .thenApply(
              outcome ->
                  outcome == Saves.Outcome.WRITTEN
                      ? new SaveAnswer.Written()
                      : new SaveAnswer.Superseded());
    }
    if (request instanceof SaveRequest.Claim) {
      return saves.claim(key).thenApply(SaveAdapter::claimed);
    }
    return saves.peek(key).thenApply(version -> new SaveAnswer.Peeked(version.isPresent()));
  }

  private static SaveAnswer claimed(Saves.Claim claim) {
    Saves.Saved saved = claim.saved();
    return saved == null
        ? new SaveAnswer.Claimed(claim.number(), null, null)
        : new SaveAnswer.Claimed(claim.number(), saved.json(), saved.version());
  }
}
