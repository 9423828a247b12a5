package dev.roomhub.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  @ParameterizedTest
  @CsvSource({
    "new,              new needs a folder",
    "new a --template vue, 'the templates are react, phaser'",
    "--template react, goes only with new",
    "dev --port 0,     dev needs a folder",
    "dev no-such-game, index.html",
    "develop game,     Unknown command"
  })
  void aWrongCommandNamesTheCause(String line, String cause) {
    assertThatThrownBy(() -> HubOptions.parse(Map.of(), line.split(" ", -1)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          erase                                           | needs one of --user
          erase --user a --id b                           | needs one of --user
          erase cave --user a                             | takes only options
          erase --user a --previous                       | --previous goes only with
          erase --user a --auth-issuer x,y                | needs --issuer
          erase --user a --issuer y                       | must be one of --auth-issuer
          erase --id 12ab                                 | not an id
          export --guest short                            | 16 to 64 characters
          export --guest https://example.com/game/?room=A | ends in #me=SECRET
          export --guest https://example.com/#me=%z       | damaged
          board wins                                      | needs a namespace
          remove-row cave wins                            | needs one of --user
          --user a                                        | A person goes only with
          """)
  void aCommandThatLeavesDoubtAboutItsTargetIsRefused(String line, String cause) {
    assertThatThrownBy(() -> HubOptions.parse(Map.of(), line.split(" ", -1)).dataTask())
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theEnvironmentNamesNobody() {
    assertThatThrownBy(() -> HubOptions.parse(Map.of("ROOMHUB_USER", "ann"), "erase"))
        .hasMessageContaining("needs one of --user");
  }

  @Test
  void devKeepsItsDataWhereAnyHubDoes(@TempDir Path game) throws IOException {
    Files.createFile(game.resolve("index.html"));
    String folder = game.toString();

    assertThat(HubOptions.parse(Map.of(), "dev", folder).data()).hasToString("data");
    assertThat(HubOptions.parse(Map.of("ROOMHUB_DATA", "kept"), "dev", folder).data())
        .hasToString("kept");
  }

  @Test
  void aPhoneIsOfferedOnlyAnAddressThatItCanReach() {
    assertThat(Greeting.phoneUrls("127.0.0.1", 8080)).isEmpty();
    assertThat(Greeting.phoneUrls("192.0.2.7", 8080)).containsExactly("http://192.0.2.7:8080/");
  }
}
