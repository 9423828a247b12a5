package dev.roomhub.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class WebRoutesTest extends ServedSite {
  @Test
  void theGalleryShowsEachGameAsItDescribesItself() throws IOException {
    write(
        "cat & mouse/index.html",
        """
        <TITLE>Cat &amp; <img src=x></TITLE>
        <meta name="viewport" content="width=device-width">
        <meta content="It's 1 > 0 <script>" name='description'>
        """);
    write("cat & mouse/picture.png", "");
    write("<untitled>/index.html", "");
    write("shared-art/tree.png", "");
    write(".draft/index.html", "");

    assertThat(get("/").text())
        .contains("href=\"games/maze/\"", "<h2>Maze</h2>", "<h2>&lt;untitled&gt;</h2>")
        .contains("<h2>Cat &amp; &lt;img src=x&gt;</h2><p>It's 1 &gt; 0 &lt;script&gt;</p>")
        .contains("src=\"games/cat%20%26%20mouse/picture.png\"")
        .doesNotContain("maze/picture.png", "shared-art", "draft", "=\"/");
    assertThat(get("/games/cat%20%26%20mouse/").status()).isEqualTo(200);
  }

  @Test
  void foldersGetTheirSlashByARelativeRedirectThatKeepsTheQuery() throws IOException {
    write("maze/help/index.html", "help");

    assertThat(get("/games/maze?room=AB").headers().get("Location")).isEqualTo("./maze/?room=AB");
    assertThat(get("/games/maze/help").headers().get("Location")).isEqualTo("./help/");
    assertThat(get("/games/maze/help/").text()).isEqualTo("help");
    assertThat(get("/games/").headers().get("Location")).isEqualTo("../");
    assertThat(get("/games").headers().get("Location")).isEqualTo("./");
  }

  @Test
  void aGamesHeadersAreItsOwnAndFollowTheFile() throws IOException {
    String header = "Cross-Origin-Opener-Policy";
    String rules = "/*\n  " + header + ": same-origin\n";
    write("other/index.html", "");
    write("maze/_headers", rules);

    Answer page = get("/games/maze/");
    assertThat(page.headers().get(header)).isEqualTo("same-origin");
    assertThat(get("/games/other/").headers().get(header)).isNull();
    assertThat(get("/games/maze/_headers").status()).isEqualTo(404);

    write("maze/_headers", rules + "#".repeat(HeaderRules.MAX_BYTES));
    Answer again = get("/games/maze/", "If-None-Match", page.headers().get("ETag"));
    assertThat(again.status()).isEqualTo(200);
    assertThat(again.headers().get(header)).isNull();
  }

  @Test
  void aGamesOwnFileComesBeforeTheHubsScript() throws IOException {
    write("maze/game.js", "mine");

    assertThat(get("/games/maze/game.js").text()).isEqualTo("mine");
    assertThat(get("/games/nothing/game.js").status()).isEqualTo(404);
  }

  @Test
  void aNodeThatIsNotReadyIsStillAlive() {
    assertThat(get("/readyz").status()).isEqualTo(200);

    ready.set(false);

    assertThat(get("/readyz").status()).isEqualTo(503);
    assertThat(get("/healthz").status()).isEqualTo(200);
  }
}
