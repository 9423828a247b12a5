package dev.roomhub.protocol.control;

import dev.roomhub.protocol.codec.Json;
import java.util.regex.Pattern;

/**
 * What the page that made a room calls its game, and where that page is. Either may be empty. Both
 * are told to someone who brings the room's code to another game.
 */
public record About(String title, String link) {
  public static final About NOTHING = new About("", "");

  private static final int TITLE_CHARACTERS = 64;
  private static final Pattern WEB_ADDRESS = Pattern.compile("https?://\\p{Graph}{1,1000}");

  /** A link that cannot be passed on, such as one to a file, is no reason to refuse the join. */
  static About from(JsonFields join) {
    String link = join.text("link");
    return new About(
        Names.cut(join.text("title"), TITLE_CHARACTERS),
        WEB_ADDRESS.matcher(link).matches() ? link : "");
  }

  /** The message that goes ahead of a close as {@link CloseCode#MISMATCH}. */
  public String mismatch(Spec spec) {
    var message = Json.message("mismatch");
    var game = message.putObject("game").put("namespace", spec.namespace());
    game.put("version", spec.version()).put("slot", spec.slot());
    if (!title.isEmpty()) {
      game.put("title", title);
    }
    if (!link.isEmpty()) {
      game.put("link", link);
    }
    return message.toString();
  }
}
