package dev.roomhub.web;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.roomhub.web.files.FolderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class HiddenFilesTest extends ServedSite {
  @Test
  void aRefereesFilesAreServedByNoSpellingOrLink() throws IOException {
    Path entry = write("maze/referee.js", "answers");
    for (String file :
        List.of("referee.js.map", "referee.js~", "referee/words.json", "referee/index.html")) {
      write("maze/" + file, "answers");
    }
    Files.createSymbolicLink(games.resolve("maze/alias.js"), entry);
    Files.createSymbolicLink(games.resolve("maze/lists"), games.resolve("maze/referee"));
    Files.createSymbolicLink(games.resolve("twin"), games.resolve("maze"));
    write("other/index.html", "");
    Files.createSymbolicLink(games.resolve("other/next-door"), games.resolve("maze"));
    List<String> spellings =
        List.of(
            "maze/referee.js",
            "maze/referee.js?x",
            "maze/referee.js/",
            "maze/referee.js/.",
            "maze//referee.js",
            "maze/./referee.js",
            "maze/x/../referee.js",
            "maze/%72eferee%2Ejs",
            "maze%2Freferee.js",
            "maze/.%2Freferee.js",
            "maze/referee.js%2F",
            "maze/referee.js%00",
            "maze/REFEREE.JS",
            "maze/referee.js.map",
            "maze/referee.js~",
            "maze/referee",
            "maze/referee/",
            "maze/referee%2Fwords.json",
            "maze/referee/words.json",
            "maze/alias.js",
            "maze/lists/words.json",
            "twin/referee.js",
            "other/next-door/referee.js",
            "other/next-door/referee/words.json",
            "other/..%2Fmaze/referee.js",
            "four/referee.js");

    assertThat(spellings)
        .allSatisfy(path -> assertThat(get("/games/" + path).status()).as(path).isIn(400, 404));
    assertThat(get("/games/maze/").status()).isEqualTo(200);
    Files.delete(entry);
    assertThat(get("/games/maze/referee/words.json").status()).isEqualTo(404);
  }

  @Test
  void aGameWithoutARefereeMayHaveAFolderOfThatName() throws IOException {
    write("maze/referee/whistle.txt", "peep");
    write("maze/lib/referee.js", "drawn");

    assertThat(get("/games/maze/referee/whistle.txt").text()).isEqualTo("peep");
    assertThat(get("/games/maze/lib/referee.js").text()).isEqualTo("drawn");
  }

  @Test
  void aCompressedRefereeIsNotServedEither() throws IOException {
    writeGzipped("maze/referee.js.gz", new byte[1]);

    assertThat(get("/games/maze/referee.js.gz").status()).isEqualTo(404);
    assertThat(get("/games/maze/referee.js").status()).isEqualTo(404);
  }

  @Test
  void nothingHiddenOrOutsideTheFolderIsServed() throws IOException {
    Path outside = write("../games-private/index.html", "<title>hunter2</title>");
    write("loose.txt", "hunter2");
    write("maze/.env", "hunter2");
    write("maze/.git/config", "hunter2");
    write(".draft/index.html", "hunter2");
    Files.createSymbolicLink(games.resolve("maze/out.html"), outside);
    Files.createSymbolicLink(games.resolve("linked"), outside.getParent());
    Files.createSymbolicLink(games.resolve("maze/env"), games.resolve("maze/.env"));
    Files.createSymbolicLink(games.resolve("maze/in.html"), games.resolve("maze/index.html"));

    for (String uri :
        new String[] {
          "/games/loose.txt",
          "/games/maze/.env",
          "/games/maze/%2eenv",
          "/games/maze/.git/config",
          "/games/.draft/",
          "/games/maze/env",
          "/games/maze/out.html",
          "/games/linked/",
          "/games/../games-private/index.html",
          "/games/maze/%2e%2e/%2e%2e/games-private/index.html",
          "/games/maze/..%2f..%2fgames-private%2findex.html",
          "/games/maze/..%5c..%5cgames-private%5cindex.html",
          "/games/" + outside.toString().replace("/", "%2f"),
          "/games/maze/index.html%00",
          "/games/maze/%zz",
          "/pom.xml",
          "/logback.xml"
        }) {
      assertThat(get(uri).status()).as(uri).isIn(400, 404);
    }
    assertThat(get("/").text()).doesNotContain("hunter2");
    assertThat(get("/games/maze/in.html").status()).isEqualTo(200);
  }

  @Test
  void aLinkThatLeadsOutHidesNoBuiltInGameAndIsReportedOnce() throws IOException {
    ListAppender<ILoggingEvent> entries = new ListAppender<>();
    entries.start();
    ((Logger) LoggerFactory.getLogger(FolderSource.class)).addAppender(entries);
    Path outside = write("../elsewhere/index.html", "hunter2");
    Files.createSymbolicLink(games.resolve("tag"), outside.getParent());

    assertThat(get("/games/tag/").status()).isEqualTo(200);
    assertThat(get("/games/tag/").text()).doesNotContain("hunter2");
    assertThat(entries.list).singleElement().asString().contains("tag is not served");
  }

  @ParameterizedTest
  @CsvSource({"'', dots/index.html, dots", "dots/, index.html, index.html"})
  void aGameInAConfigMapIsServed(String mount, String file, String link) throws IOException {
    String version = "..2026_03_04_05_06_07.123456789";
    Path page = write(mount + version + "/" + file, "<title>Dots</title>");
    Files.createSymbolicLink(games.resolve(mount + "..data"), Path.of(version));
    Files.createSymbolicLink(games.resolve(mount + link), Path.of("..data", link));
    Path secret = Files.writeString(page.resolveSibling(".env"), "hunter2");
    Files.createSymbolicLink(games.resolve("dots/env"), secret);

    assertThat(get("/games/dots/").text()).contains("Dots");
    assertThat(ServedFiles.include(page, games, null)).isTrue();
    for (String uri :
        new String[] {"dots/env", mount + version + "/" + file, mount + "..data/" + file}) {
      assertThat(get("/games/" + uri).status()).as(uri).isIn(400, 404);
    }
  }

  @Test
  void aDataFolderAmongTheGamesGivesNoSavesOrRoomsAway() throws IOException {
    for (String name :
        new String[] {"roomhub.db", "roomhub.db-wal", "stopped-1.rooms", "running-1.a.rooms"}) {
      write("data/" + name, "hunter2");
      assertThat(get("/games/data/" + name).status()).as(name).isEqualTo(404);
    }
    write("data/levels.db", "shared by games");
    assertThat(get("/games/data/levels.db").status()).isEqualTo(200);
  }
}
