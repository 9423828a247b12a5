package dev.roomhub.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.web.files.Asset;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The front page: a card for each game, from the title and description of its index.html. */
final class Gallery {
  static final String TEMPLATE = "gallery.html";

  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
  private static final Pattern META =
      Pattern.compile("<meta\\b(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>", FLAGS);
  private static final Pattern NAMED_DESCRIPTION =
      Pattern.compile("\\sname\\s*=\\s*[\"']?description[\"'\\s>]", FLAGS);
  private static final Pattern CONTENT =
      Pattern.compile("\\scontent\\s*=\\s*([\"'])(.*?)\\1", FLAGS);

  private static final String CARD =
      """
      <li><a class="game" href="%s">%s<h2>%s</h2><p>%s</p><span class="play">Play</span></a></li>
      """;

  private Gallery() {}

  static Asset page(Site site) throws IOException {
    StringBuilder cards = new StringBuilder();
    for (Game game : site.games()) {
      Asset index = game.file("index.html");
      if (index != null) {
        cards.append(card(game, text(index)));
      }
    }
    String page = text(site.ownFile(TEMPLATE)).replace("<!-- games -->", cards);
    return Asset.of(TEMPLATE, page.getBytes(UTF_8));
  }

  private static String card(Game game, String html) throws IOException {
    String link = "games/" + URLEncoder.encode(game.name(), UTF_8).replace("+", "%20") + "/";
    String title = Game.titleIn(html);
    if (title.isEmpty()) {
      title = game.name().replace("&", "&amp;");
    }
    String picture =
        game.file("picture.png") != null
            ? "<img class=\"picture\" src=\"" + link + "picture.png\" alt=\"\">"
            : "<div class=\"picture\" style=\"--hue: " + hue(game.name()) + "\"></div>";
    return CARD.formatted(link, picture, withoutMarkup(title), withoutMarkup(description(html)));
  }

  private static String description(String html) {
    Matcher meta = META.matcher(html);
    while (meta.find()) {
      Matcher content = CONTENT.matcher(meta.group());
      if (NAMED_DESCRIPTION.matcher(meta.group()).find() && content.find()) {
        return content.group(2).strip();
      }
    }
    return "";
  }

  /** The text comes out of HTML, so its entities are already right and stay as they are. */
  private static String withoutMarkup(String html) {
    return html.replace("<", "&lt;").replace(">", "&gt;");
  }

  private static int hue(String name) {
    return Math.floorMod(name.hashCode(), 360);
  }

  private static String text(@Nullable Asset asset) {
    return asset instanceof Asset.Loaded loaded ? loaded.body().toString(UTF_8) : "";
  }
}
