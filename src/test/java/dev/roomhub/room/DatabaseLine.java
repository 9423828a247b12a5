package dev.roomhub.room;

import dev.roomhub.progress.ProgressStore;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** A room's questions to a real store, which reach it, and are answered, when the test says. */
final class DatabaseLine {
  enum Fate {
    ANSWERED,
    NEVER_ARRIVES,
    /** It takes effect, and the room hears of a failure. */
    ANSWER_IS_LOST,
    /** It takes effect after its room's node has died. */
    UNHEARD
  }

  private final Deque<Consumer<Fate>> questions = new ArrayDeque<>();
  ProgressStore store;
  String holder;

  <T> void ask(Function<ProgressStore, CompletableFuture<T>> question, Consumer<T> answered) {
    questions.add(
        fate -> {
          T answer = fate == Fate.NEVER_ARRIVES ? null : question.apply(store).join();
          if (fate != Fate.UNHEARD) {
            answered.accept(fate == Fate.ANSWERED ? answer : null);
          }
        });
  }

  /** Takes the questions that are on their way. */
  List<Consumer<Fate>> takeAll() {
    List<Consumer<Fate>> all = List.copyOf(questions);
    questions.clear();
    return all;
  }

  /** False if there was none. */
  boolean next(Fate fate) {
    Consumer<Fate> question = questions.poll();
    if (question != null) {
      question.accept(fate);
    }
    return question != null;
  }
}
