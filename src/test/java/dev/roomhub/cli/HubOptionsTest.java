package dev.roomhub.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.gateway.signin.SignInRules;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HubOptionsTest {
  private static HubOptions parse(String... args) {
    return HubOptions.parse(Map.of(), args);
  }

  @Test
  void byDefaultNothingIsOpenToOtherMachines() {
    HubOptions options = parse();

    assertThat(options.bind()).isEqualTo("127.0.0.1");
    assertThat(options.port()).isEqualTo(8080);
    assertThat(options.cluster().clustered()).isFalse();
    assertThat(options.cluster().bind()).isEqualTo("127.0.0.1");
    assertThat(options.origins()).isEmpty();
    assertThat(options.databaseUrl())
        .isEqualTo("jdbc:sqlite:" + Path.of("data", "roomhub.db").toAbsolutePath());
  }

  @Test
  void theEnvironmentFillsInWhatTheCommandLineLeavesOut() {
    HubOptions options =
        HubOptions.parse(
            Map.of(
                "ROOMHUB_PORT", "not read",
                "ROOMHUB_IDLE_MS", " 500 ",
                "ROOMHUB_RATE_UP_MS", "",
                "ROOMHUB_NO_LIST_ROOMS", "1",
                "ROOMHUB_CLUSTER", "true",
                "ROOMHUB_DB", "jdbc:postgresql://db/hub?user=a&password=b",
                "ROOMHUB_MEMBERS", "a:5701, b",
                "ROOMHUB_ORIGINS", "https://unused.example"),
            "--port=9000",
            "--cluster",
            "--origins=https://a.example");

    assertThat(options.port()).isEqualTo(9000);
    assertThat(options.idleMs()).isEqualTo(500);
    assertThat(options.rateUpMs()).isEqualTo(10_000);
    assertThat(options.listRooms()).isFalse();
    assertThat(options.cluster().clustered()).isTrue();
    assertThat(options.databaseUrl()).isEqualTo("jdbc:postgresql://db/hub?user=a&password=b");
    assertThat(options.cluster().members()).containsExactly("a:5701", "b");
    assertThat(options.origins()).containsExactly("https://a.example");
  }

  @Test
  void aFlagThatTheEnvironmentTurnsOffStaysOff() {
    assertThat(HubOptions.parse(Map.of("ROOMHUB_CLUSTER", "False")).cluster().clustered())
        .isFalse();
  }

  @Test
  void theShippedClusterSettingsCanBeGivenAsAFile() {
    assertThat(parse("--cluster-config", "cluster.xml").cluster().config()).isRegularFile();
  }

  @Test
  void aWrongVariableIsNamed() {
    assertThatThrownBy(() -> HubOptions.parse(Map.of("ROOMHUB_PORT", "10.0.0.1:80")))
        .hasMessageContainingAll("ROOMHUB_PORT", "is not a port");
  }

  @Test
  void pastedLinksBecomeOrigins() {
    assertThat(
            parse("--origins", "HTTPS://Games.Example:443/a/?b, http://localhost:5173/,*,null")
                .origins())
        .containsExactly("https://games.example", "http://localhost:5173", "*", "null");
  }

  @Test
  void patternsForSubdomainsAreWrittenAsBrowsersWould() {
    assertThat(
            parse(
                    "--origins",
                    "HTTPS://*.Portal.Example:443/, http://*.localhost:81,https://*.a.co.uk")
                .origins())
        .containsExactly("https://*.portal.example", "http://*.localhost:81", "https://*.a.co.uk");
  }

  @Test
  void audiencesAndIssuersAreKeptAsWritten() {
    Map<String, String> environment =
        Map.of(
            "ROOMHUB_AUTH_ISSUER", "https://Site.example:443/, other",
            "ROOMHUB_AUTH_NAME_CLAIM", "nickname");

    assertThat(
            HubOptions.parse(
                    environment, "--auth-key=k", "--auth-audience=Hub,b", "--auth-audience=c")
                .signInRules())
        .isEqualTo(
            new SignInRules(
                true,
                List.of("Hub", "b", "c"),
                List.of("https://Site.example:443/", "other"),
                "nickname"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --port 65536                           | is not a port
          --port eighty                          | is not a port
          --port                                 | --port
          --idle-ms -1                           | --idle-ms
          --idle-ms 15m                          | milliseconds
          --rate-bytes 0                         | --rate-bytes
          --bind ::nope::                        | --bind
          --games /no/such/folder                | there is no folder /no/such/folder
          --cluster-config /no/such.xml          | there is no file /no/such.xml
          --cluster-config package.json          | is not well-formed XML
          --data what?                           | --data
          --cluster                              | --cluster needs --db
          --members a:5701                       | --members needs --cluster
          --members a:port                       | is not HOST:PORT
          --members http://a:5701                | is not HOST:PORT
          --origins example.com                  | such as https://example.com
          --origins https://*.com                | is too wide
          --origins https://*.com.               | is too wide
          --origins https://*.co.uk              | is too wide
          --origins https://*                    | such as https://*.example.com
          --origins *.portal.example             | such as https://*.example.com
          --origins https://*portal.example      | such as https://*.example.com
          --origins https://a.*.example          | such as https://*.example.com
          --origins https://*.*.a.example        | such as https://*.example.com
          --origins *://a.example                | such as https://*.example.com
          --origins https://a.example:*          | such as https://*.example.com
          --origins https://*.10.0.0.1           | such as https://*.example.com
          --origins https://*..example           | such as https://*.example.com
          --no-guests                            | --no-guests needs --auth-key
          --auth-audience hub                    | --auth-audience needs --auth-key
          --auth-issuer site                     | --auth-issuer needs --auth-key
          --auth-name-claim nickname             | --auth-name-claim needs --auth-key
          --auth-key k --auth-audience a,,b      | --auth-audience
          --auth-key k --auth-audience ,         | --auth-audience
          --auth-key k --auth-issuer ,           | --auth-issuer
          --auth-key k --auth-issuer=            | --auth-issuer
          --auth-key k --auth-name-claim=        | --auth-name-claim
          --prot 80                              | Unknown option '--prot'
          --dbb=jdbc:x?password=hunter2          | Unknown option '--dbb'
          jdbc:x?password=hunter2                | Unknown command
          --games --db=jdbc:x?password=hunter2   | --games
          """)
  void aWrongValueGetsOneLineThatNamesIt(String commandLine, String expected) {
    assertThatThrownBy(() -> parse(commandLine.split(" ", -1)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(expected)
        .hasMessageNotContainingAny("\n", "Exception", "hunter2");
  }

  @Test
  void theGreetingSaysHowAPhoneGetsIn() {
    assertThat(Greeting.text(parse(), 81, List.of()))
        .contains("http://127.0.0.1:81/", "--bind 0.0.0.0");
    assertThat(Greeting.text(parse("--bind", "0.0.0.0"), 81, List.of()))
        .contains("http://127.0.0.1:81/")
        .doesNotContain("0.0.0.0:");
    assertThat(Greeting.text(parse("--bind", "192.0.2.7"), 81, List.of()))
        .contains("phone on the same network, open http://192.0.2.7:81/");
  }
}
