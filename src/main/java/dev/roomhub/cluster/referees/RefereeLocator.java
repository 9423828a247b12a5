package dev.roomhub.cluster.referees;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.cluster.load.Kind;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.referee.RefereedGame;
import dev.roomhub.referee.Referees;
import dev.roomhub.referee.Script;
import java.net.URLDecoder;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a game is refereed, and which nodes may run its rooms. Any thread may ask. */
public final class RefereeLocator {
  private static final Pattern GAME_PAGE =
      Pattern.compile("[^?#]*/games/([^/?#]+)/(?:index\\.html)?(?:[?#].*)?");

  /** A game, and the version of its rules that a new room gets. */
  public record Choice(RefereedGame game, Script script) {}

  private final Referees own;
  private final RefereeMap others;

  public RefereeLocator(Referees own, RefereeMap others) {
    this.own = own;
    this.others = others;
  }

  /** Completes once this node's answers about that game follow its folder as it is now. */
  public CompletionStage<?> current(Join join) {
    return own.current(join.spec().namespace(), folderOf(join));
  }

  public boolean isRefereed(String namespace) {
    return own.owner(namespace) != null || others.isRefereed(namespace);
  }

  /** The same, but not for a referee.js that has never loaded, whose namespace is only a guess. */
  public boolean hasReferee(String namespace) {
    RefereedGame game = own.owner(namespace);
    return (game != null && game.script() != null) || others.isRefereed(namespace);
  }

  /** Null unless a referee of this node declares the spec. */
  public @Nullable Choice choose(Spec spec) {
    RefereedGame game = own.owner(spec.namespace());
    Script script = game == null ? null : game.script();
    return game != null && script != null && script.declares(spec)
        ? new Choice(game, script)
        : null;
  }

  /** The rooms that such a room is taken to cost as much as. */
  public Kind kindOf(Spec spec) {
    Choice choice = choose(spec);
    return choice == null
        ? Kind.hosted(spec.namespace(), spec.rate())
        : Kind.refereed(choice.game().name(), choice.script().steps());
  }

  /** Why this node cannot run such a room; null if it can. A mismatch means that none can. */
  public @Nullable Refusal lack(Spec spec) {
    if (!isRefereed(spec.namespace()) || choose(spec) != null) {
      return null;
    }
    RefereedGame game = own.owner(spec.namespace());
    boolean hasOtherVersion =
        (game != null && game.script() != null) || others.anotherHas(spec.namespace());
    return hasOtherVersion && !others.anotherRuns(spec) ? undeclared() : Refusal.noReferee();
  }

  /**
   * The same for a join. A page from a refereed game's folder that names a namespace without a
   * referee has drifted apart from its referee.js, and must not quietly host the game itself.
   */
  public @Nullable Refusal lack(Join join) {
    RefereedGame game = own.inFolder(folderOf(join));
    if (game == null || join.resume() || isRefereed(join.spec().namespace())) {
      return lack(join.spec());
    }
    return game.script() == null
        ? Refusal.noReferee()
        : new Refusal(
            CloseCode.MISMATCH,
            "This page and the game's referee.js name different namespaces. Reload the page.");
  }

  /** Whether another node may be asked to run a room that this one does not take. */
  public boolean suits(String node, Join join) {
    return others.runs(node, join.spec())
        || (!isRefereed(join.spec().namespace()) && lack(join) == null);
  }

  private static Refusal undeclared() {
    return new Refusal(
        CloseCode.MISMATCH,
        "The game's referee has another version or other options than this page. Reload the page.");
  }

  /** The game's folder that the page says it is from; empty if none. */
  private static String folderOf(Join join) {
    Matcher page = GAME_PAGE.matcher(join.about().link());
    try {
      return page.matches() ? URLDecoder.decode(page.group(1).replace("+", "%2B"), UTF_8) : "";
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }
}
