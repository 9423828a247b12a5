package dev.roomhub.gateway.progress;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.gateway.limits.AddressLimits.Use;
import dev.roomhub.gateway.limits.Quota;
import dev.roomhub.gateway.signin.SignIn;
import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.control.Answers;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.protocol.control.ProgressQuery;
import dev.roomhub.state.Value;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Answers one socket's requests for its profile and for boards. */
public final class ProgressQueries {
  private static final int MOST_UNANSWERED = 32;

  private final ProgressAccess access;
  private final SignIn signIn;
  private final Quota quota;
  private final Consumer<String> say;
  private int unanswered;

  public ProgressQueries(ProgressAccess access, SignIn signIn, Quota quota, Consumer<String> say) {
    this.access = access;
    this.signIn = signIn;
    this.quota = quota;
    this.say = say;
  }

  /** Throws a refusal for a sign-in that could not join either. */
  public void ask(ProgressQuery query, long now) {
    if (unanswered >= MOST_UNANSWERED) {
      say.accept(Answers.notNow(query.id(), "Over the limit: 32 unanswered requests."));
    } else if (!quota.allowsRead(now)) {
      say.accept(Answers.notNow(query.id(), Use.READS.refusal().reason()));
    } else {
      Person person = signIn.personOf(query, Instant.now().getEpochSecond());
      CompletableFuture<String> answer =
          access
              .takeAlong(query.namespace(), query.guest(), person)
              .thenCompose(moved -> read(query, person.digest()))
              .thenApply(ObjectNode::toString)
              .exceptionally(failure -> Answers.notNow(query.id(), ProgressAccess.UNAVAILABLE));
      unanswered++;
      access
          .onLoop(answer)
          .onSuccess(
              text -> {
                unanswered--;
                say.accept(text);
              });
    }
  }

  private CompletableFuture<ObjectNode> read(ProgressQuery query, String person) {
    ObjectNode yes = Answers.yes(query.id());
    ProgressQuery.BoardPart part = query.board();
    if (part == null) {
      return access
          .store()
          .profile(query.namespace(), person)
          .thenApply(profile -> yes.set("data", Json.toNode(profile)));
    }
    BoardQuery board =
        new BoardQuery(
            query.namespace(),
            part.name(),
            person,
            part.top(),
            part.around(),
            part.previous(),
            System.currentTimeMillis());
    return access.store().board(board).thenApply(view -> with(yes, view));
  }

  private static ObjectNode with(ObjectNode answer, BoardView view) {
    ArrayNode rows = answer.putArray("rows");
    view.rows().forEach(row -> rows.add(toNode(row)));
    BoardView.Row me = view.me();
    return me == null ? answer.putNull("me") : answer.set("me", toNode(me));
  }

  private static ObjectNode toNode(BoardView.Row row) {
    ObjectNode node =
        Json.MAPPER.createObjectNode().put("rank", row.rank()).put("name", row.name());
    node.set("value", Json.toNode(new Value.Num(row.value())));
    return node.put("you", row.you());
  }
}
