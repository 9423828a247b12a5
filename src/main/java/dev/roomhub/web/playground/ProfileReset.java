package dev.roomhub.web.playground;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.web.http.LocalRequests;
import dev.roomhub.web.http.Replies;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;

/**
 * Lets the playground delete the profile of one of its screens. The body is the join that the
 * screen sent. A browser sends another site's DELETE only if CORS headers allow it, and the hub has
 * none.
 */
public final class ProfileReset {
  private static final String PATH = "/playground/profile";
  private static final int MAX_BODY_BYTES = 64 * 1024;

  /** Deletes a profile, and has a room that holds it read it again. */
  public interface Profiles {
    CompletionStage<?> reset(String namespace, String person);
  }

  private final UnaryOperator<Join> signIn;
  private final Profiles profiles;

  /**
   * @param signIn gives a join as a room would see it, or throws a {@link Refusal}
   */
  public ProfileReset(UnaryOperator<Join> signIn, Profiles profiles) {
    this.signIn = signIn;
    this.profiles = profiles;
  }

  public void addTo(Router router) {
    router.delete(PATH).handler(ProfileReset::admit);
    router
        .delete(PATH)
        .handler(BodyHandler.create(false).setBodyLimit(MAX_BODY_BYTES))
        .handler(this::reset);
  }

  private static void admit(RoutingContext context) {
    if (LocalRequests.comesFromThisMachine(context.request())) {
      context.next();
    } else {
      Replies.text(context, 403, "Only the hub's own machine may reset a profile.");
    }
  }

  private void reset(RoutingContext context) {
    Join join;
    try {
      join = signIn.apply(joinIn(context));
    } catch (Refusal refusal) {
      Replies.text(context, 400, refusal.reason());
      return;
    }
    Future.fromCompletionStage(
            profiles.reset(join.spec().namespace(), join.person().digest()),
            context.vertx().getOrCreateContext())
        .onSuccess(done -> Replies.text(context, 200, "ok"))
        .onFailure(failure -> Replies.text(context, 503, "The database cannot be reached."));
  }

  private static Join joinIn(RoutingContext context) {
    String body = Objects.requireNonNullElse(context.body().asString(), "");
    if (ControlMessage.parse(body) instanceof Join join) {
      return join;
    }
    throw Refusal.malformed("not a join");
  }
}
